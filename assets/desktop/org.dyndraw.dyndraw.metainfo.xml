<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.dyndraw.dyndraw</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>dyndraw</name>
  <summary>Draw diagrams, sketch interfaces and mark up screenshots</summary>
  <description>
    <p>
      Draw with shapes, text and arrows that follow what they join. Buttons, text boxes and other
      widgets are live, so a wireframe is a prototype that you can click through, or export as one
      web page. Screenshots can be cropped, redacted and numbered.
    </p>
    <p>
      Drawings are text files that diff and merge in git. They export to PNG, SVG, PDF and
      Excalidraw, whose files also open. Nothing is sent over the network.
    </p>
  </description>
  <launchable type="desktop-id">dyndraw.desktop</launchable>
  <provides>
    <binary>dyndraw</binary>
    <mediatype>application/x-dyndraw</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.5.0" date="2027-01-05"/>
    <release version="0.4.0" date="2027-01-04"/>
    <release version="0.3.0" date="2027-01-02"/>
  </releases>
</component>
