<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-dyndraw">
    <comment>dyndraw drawing</comment>
    <sub-class-of type="application/json"/>
    <icon name="dyndraw"/>
    <glob pattern="*.dyndraw"/>
    <magic priority="60">
      <match type="string" offset="0:3" value="{&quot;format&quot;:&quot;dyndraw&quot;"/>
    </magic>
  </mime-type>
  <mime-type type="application/vnd.excalidraw+json">
    <comment>Excalidraw drawing</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.excalidraw"/>
  </mime-type>
</mime-info>
