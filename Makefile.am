AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(CORE_CFLAGS) $(LIBDW_CFLAGS) $(CHECK_CFLAGS)

# Without this error, a method with the wrong signature would get into a vtable.
LANGUAGE_FLAGS = -std=c11 -Werror=incompatible-pointer-types
HARDENING_FLAGS = -fstack-protector-strong -fstack-clash-protection -Werror=format-security
AM_CFLAGS = $(LANGUAGE_FLAGS) -pthread -Wall -Wextra -Wshadow -Wmissing-prototypes $(WERROR) \
	$(HARDENING_FLAGS)

# Vtables hold addresses, so they are read-only only if the loader makes them so.
AM_LDFLAGS = -Wl,-z,relro,-z,now -Wl,--as-needed -Wl,--dynamic-list=plugin.exports

ARFLAGS = cr
CORE_LDADD = libdyndraw.a $(CORE_LIBS) $(LIBDW_LIBS) -lm

EXTRA_DIST = bootstrap .ci/run .clang-format .clang-tidy tests/leaks.supp \
	tests/peer/peer.c tests/race tests/threads

## All that needs no window, a folder at a time.

noinst_LIBRARIES = libdyndraw.a

libdyndraw_a_SOURCES = \
	src/trait/dyn.c src/trait/dyn.h src/trait/shared.c src/trait/shared.h src/trait/trace.c \
	src/trait/trace.h src/trait/type.c src/trait/type.h src/trait/vec.c src/trait/vec.h

libdyndraw_a_SOURCES += \
	src/paint/cairo_image.c src/paint/cairo_image.h src/paint/cairo_painter.c \
	src/paint/cairo_painter.h src/paint/cairo_path.c src/paint/cairo_path.h \
	src/paint/cairo_ribbon.c src/paint/cairo_ribbon.h src/paint/cairo_surface.c \
	src/paint/cairo_surface.h src/paint/cairo_text.c src/paint/cairo_text.h src/paint/caret.c \
	src/paint/caret.h src/paint/color.c src/paint/color.h src/paint/cuts.c src/paint/cuts.h \
	src/paint/decimal.c src/paint/decimal.h src/paint/face.c src/paint/face.h \
	src/paint/geometry.h src/paint/glyph_lock.c \
	src/paint/glyph_lock.h src/paint/hatch.c src/paint/hatch.h src/paint/image.c \
	src/paint/image.h src/paint/image_artwork.c src/paint/image_cut.c src/paint/image_encode.h \
	src/paint/image_parts.h src/paint/image_pyramid.c src/paint/image_view.h \
	src/paint/jpeg_encode.c src/paint/layout.c src/paint/layout.h src/paint/mask.c \
	src/paint/mask.h src/paint/nib.c src/paint/nib.h src/paint/painter.c src/paint/painter.h \
	src/paint/paragraph.c src/paint/paragraph.h src/paint/path.c src/paint/path.h \
	src/paint/path_measure.c src/paint/pdf_painter.c src/paint/pdf_painter.h \
	src/paint/picture.c src/paint/picture.h src/paint/png_encode.c src/paint/png_parts.c \
	src/paint/png_parts.h src/paint/png_writer.c src/paint/png_writer.h src/paint/rect_tree.c \
	src/paint/rect_tree.h src/paint/shaped_text.c src/paint/shaped_text.h src/paint/sheets.c \
	src/paint/sheets.h src/paint/sieve.c src/paint/sieve.h src/paint/sketch.c \
	src/paint/sketch.h src/paint/spans.c src/paint/spans.h src/paint/specks.c \
	src/paint/specks.h src/paint/strip.h src/paint/svg_markup.c src/paint/svg_markup.h \
	src/paint/svg_painter.c src/paint/svg_painter.h src/paint/text.c src/paint/text.h \
	src/paint/text_runs.c src/paint/text_runs.h src/paint/uncovered.c src/paint/uncovered.h

libdyndraw_a_SOURCES += \
	src/object/draw.c src/object/draw.h src/object/input.h src/object/input_name.h \
	src/object/json_writer.c src/object/json_writer.h src/object/label.c src/object/label.h \
	src/object/object.c src/object/object.h src/object/pixels.c src/object/pixels.h \
	src/object/property.c src/object/property.h src/object/sizes.c src/object/sizes.h \
	src/object/symbol.c src/object/symbol.h src/object/value.c src/object/value.h \
	src/object/widget.c src/object/widget.h

libdyndraw_a_SOURCES += \
	src/shapes/arrow.c src/shapes/arrowhead.c src/shapes/arrowhead.h src/shapes/cloud.c \
	src/shapes/cylinder.c src/shapes/diamond.c src/shapes/ellipse.c src/shapes/frame.c \
	src/shapes/group.c src/shapes/halo.c src/shapes/halo.h src/shapes/highlighter.c \
	src/shapes/image.c src/shapes/ink.c src/shapes/line.c src/shapes/note.c \
	src/shapes/polygon.c src/shapes/polyline.c src/shapes/polyline.h src/shapes/rect.c \
	src/shapes/shape.c src/shapes/shape.h src/shapes/star.c src/shapes/step.c \
	src/shapes/text.c src/shapes/triangle.c

libdyndraw_a_SOURCES += \
	src/widgets/button.c src/widgets/checkbox.c src/widgets/choices.c src/widgets/choices.h \
	src/widgets/list.c src/widgets/progress.c src/widgets/radio.c src/widgets/ranged.c \
	src/widgets/ranged.h src/widgets/rows.c src/widgets/rows.h src/widgets/select.c \
	src/widgets/slider.c src/widgets/switch.c src/widgets/table.c src/widgets/tabs.c \
	src/widgets/textbox.c src/widgets/toggle.c src/widgets/toggle.h

libdyndraw_a_SOURCES += \
	src/catalog/builtins.h src/catalog/catalog.c src/catalog/catalog.h src/catalog/dyndraw.h \
	src/catalog/library.c src/catalog/library.h src/catalog/placeholder.c \
	src/catalog/placeholder.h src/catalog/plugins.c src/catalog/plugins.h \
	src/catalog/soundness.c src/catalog/soundness.h

libdyndraw_a_SOURCES += \
	src/scene/affine.c src/scene/affine.h src/scene/annotations.c src/scene/annotations.h \
	src/scene/connector_target.c src/scene/connectors.c src/scene/connectors.h \
	src/scene/conversion.c src/scene/conversion.h src/scene/covers.c src/scene/covers.h \
	src/scene/damage.c src/scene/elbow.c src/scene/history.c src/scene/history.h \
	src/scene/id_table.h src/scene/indexes.c src/scene/indexes.h src/scene/mirror.c \
	src/scene/mirror.h src/scene/node.c src/scene/node.h src/scene/paint.c src/scene/paint.h \
	src/scene/progress.h src/scene/query.c src/scene/query.h \
	src/scene/redactions.c src/scene/redactions.h \
	src/scene/retouch.c src/scene/retouch.h src/scene/routes.c \
	src/scene/routes.h src/scene/scene.c src/scene/scene.h src/scene/storage.h \
	src/scene/transaction.c src/scene/transaction.h src/scene/visible.c src/scene/visible.h

libdyndraw_a_SOURCES += \
	src/render/bands.c src/render/bands.h src/render/batch.c src/render/batch.h \
	src/render/compositor.c src/render/compositor.h src/render/flashes.c src/render/flashes.h \
	src/render/hidden.c src/render/hidden.h src/render/level.c src/render/level.h \
	src/render/marks.c src/render/marks.h src/render/patches.c src/render/patches.h \
	src/render/pictures.c src/render/pictures.h src/render/preview.c src/render/preview.h \
	src/render/regions.c src/render/regions.h src/render/stills.c src/render/stills.h \
	src/render/tiles.c src/render/tiles.h src/render/view.c src/render/view.h \
	src/render/workers.c src/render/workers.h

libdyndraw_a_SOURCES += \
	src/interact/clipboard.c src/interact/clipboard.h src/interact/host.c src/interact/host.h \
	src/interact/host_state.h src/interact/host_text.c src/interact/label_room.c \
	src/interact/label_room.h src/interact/play.c src/interact/play.h src/interact/popup.c \
	src/interact/numbering.c src/interact/numbering.h \
	src/interact/popup.h src/interact/targets.c src/interact/targets.h \
	src/interact/templates.c src/interact/templates.h src/interact/text_buffer.c \
	src/interact/text_buffer.h src/interact/text_damage.c src/interact/text_damage.h \
	src/interact/text_editor.c src/interact/text_editor.h

libdyndraw_a_SOURCES += \
	src/inspect/amounts.c src/inspect/amounts.h src/inspect/call_list.c \
	src/inspect/call_list.h src/inspect/census.c src/inspect/census.h src/inspect/facts.c \
	src/inspect/facts.h src/inspect/frame_log.c src/inspect/frame_log.h src/inspect/memory.c \
	src/inspect/memory.h src/inspect/report.c src/inspect/report.h src/inspect/tracer.c \
	src/inspect/tracer.h

libdyndraw_a_SOURCES += \
	src/formats/assets.c src/formats/assets.h src/formats/bytes.c src/formats/bytes.h \
	src/formats/diff.c src/formats/diff.h src/formats/diff_marks.c src/formats/diff_marks.h \
	src/formats/diff_matching.c src/formats/diff_members.c src/formats/diff_members.h \
	src/formats/diff_picture.c src/formats/diff_revision.c src/formats/diff_revision.h \
	src/formats/diff_stacking.c src/formats/drawing.c src/formats/drawing.h \
	src/formats/drawing_parse.c src/formats/drawing_serialize.c \
	src/formats/drawing_serialize.h src/formats/excalidraw.c src/formats/excalidraw.h \
	src/formats/excalidraw_element.c src/formats/excalidraw_embedded.c \
	src/formats/excalidraw_ends.c src/formats/excalidraw_fields.c \
	src/formats/excalidraw_import.h src/formats/excalidraw_intake.c \
	src/formats/excalidraw_intake.h src/formats/excalidraw_text.c src/formats/export.c \
	src/formats/export.h src/formats/export_copy.c src/formats/export_page.c \
	src/formats/export_page.h src/formats/export_pdf.c src/formats/export_png.c \
	src/formats/export_svg.c src/formats/file.c src/formats/file.h src/formats/headroom.c \
	src/formats/headroom.h src/formats/html.c src/formats/html.h src/formats/html_controls.c \
	src/formats/html_controls.h src/formats/html_covered.c src/formats/html_covered.h \
	src/formats/html_faces.c src/formats/html_faces.h src/formats/html_markup.c \
	src/formats/html_markup.h src/formats/html_model.c src/formats/html_model.h \
	src/formats/html_parts.c src/formats/html_parts.h src/formats/html_plan.c \
	src/formats/html_plan.h src/formats/html_text_filter.c src/formats/html_text_filter.h \
	src/formats/image_codecs.c src/formats/image_codecs.h src/formats/image_develop.c \
	src/formats/image_file.c src/formats/image_file.h src/formats/image_scrub.c \
	src/formats/image_scrub.h src/formats/image_svg.c src/formats/image_svg.h \
	src/formats/journal.c src/formats/journal.h src/formats/journal_file.c \
	src/formats/journal_file.h src/formats/journal_records.h src/formats/journal_replay.c \
	src/formats/json.c src/formats/json.h src/formats/library.c src/formats/library.h \
	src/formats/library_shelf.c src/formats/library_shelf.h src/formats/members.c \
	src/formats/members.h src/formats/merge.c src/formats/merge.h \
	src/formats/merge_connectors.c src/formats/merge_finish.c src/formats/merge_properties.c \
	src/formats/merge_redactions.c src/formats/merge_stacking.c src/formats/merge_state.h \
	src/formats/merge_additions.c src/formats/merge_motion.c src/formats/merge_motion.h \
	src/formats/merge_names.c src/formats/merge_places.c src/formats/merge_rivals.c \
	src/formats/merge_visibility.c \
	src/formats/merge_structure.c src/formats/migrate.c src/formats/migrate.h \
	src/formats/nesting.c src/formats/nesting.h src/formats/schema.c src/formats/schema.h \
	src/formats/to_excalidraw.c src/formats/to_excalidraw.h src/formats/to_excalidraw_board.c \
	src/formats/to_excalidraw_board.h src/formats/to_excalidraw_clip.c \
	src/formats/to_excalidraw_clip.h src/formats/to_excalidraw_native.c \
	src/formats/to_excalidraw_native.h src/formats/to_excalidraw_painter.c \
	src/formats/to_excalidraw_painter.h src/formats/to_excalidraw_text.c \
	src/formats/to_excalidraw_text.h

libdyndraw_a_SOURCES += \
	src/conform/apart.c src/conform/apart.h src/conform/conform.c src/conform/conform.h \
	src/conform/drawing_checks.c src/conform/drawing_checks.h src/conform/specimen.c \
	src/conform/specimen.h

libdyndraw_a_SOURCES += \
	src/editor/actions.h src/editor/align.c src/editor/align.h src/editor/arrange.c \
	src/editor/arrange.h src/editor/asking.c src/editor/asking.h src/editor/background.c \
	src/editor/background.h src/editor/banner.c src/editor/banner.h src/editor/chore.c \
	src/editor/chore.h src/editor/commands.c src/editor/commands.h src/editor/copying.c \
	src/editor/copying.h src/editor/dialogs.h \
	src/editor/document.c src/editor/document.h src/editor/document_opening.c \
	src/editor/dragged.c src/editor/dragged.h src/editor/edit_actions.c src/editor/editor.c \
	src/editor/editor.h src/editor/editor_input.c src/editor/export_choice.c \
	src/editor/export_choice.h src/editor/exporting.c src/editor/exporting.h src/editor/find.c \
	src/editor/find.h src/editor/find_text.c src/editor/find_text.h src/editor/handles.c \
	src/editor/handles.h src/editor/hint.c src/editor/hotspots.c src/editor/hotspots.h \
	src/editor/keeping.c src/editor/keeping.h src/editor/key_actions.c src/editor/keymap.c \
	src/editor/keymap.h src/editor/laser.c src/editor/laser.h src/editor/late_paste.c \
	src/editor/late_paste.h src/editor/libraries.c src/editor/libraries.h \
	src/editor/link_marks.c src/editor/link_marks.h src/editor/links.c src/editor/links.h \
	src/editor/marks.c src/editor/marks.h src/editor/markup.c src/editor/markup.h \
	src/editor/names.c src/editor/names.h src/editor/neighbour.c src/editor/neighbour.h \
	src/editor/offering.c src/editor/offering.h src/editor/pasting.c src/editor/pasting.h \
	src/editor/picking.c src/editor/picking.h src/editor/placing.c src/editor/placing.h \
	src/editor/recent.c src/editor/recent.h src/editor/reload.c src/editor/selection.c \
	src/editor/selection.h src/editor/settings.c src/editor/settings.h src/editor/snapping.c \
	src/editor/snapping.h src/editor/steps.c src/editor/steps.h src/editor/style.c \
	src/editor/style.h src/editor/tool.c src/editor/tool.h src/editor/tool_create.c \
	src/editor/tool_create.h src/editor/tool_crop.c src/editor/tool_erase.c \
	src/editor/tool_link.c src/editor/tool_move.c src/editor/tool_points.c \
	src/editor/tool_redact.c src/editor/tool_resize.c src/editor/tool_rotate.c \
	src/editor/tool_select.c src/editor/tool_typing.c src/editor/tour.c src/editor/tour.h \
	src/editor/transform.c src/editor/transform.h src/editor/view_actions.c \
	src/editor/viewing.c src/editor/viewing.h src/editor/watch.c src/editor/watch.h

libdyndraw_a_SOURCES += \
	src/ui/art.c src/ui/art.h src/ui/background_panel.c src/ui/banners.c src/ui/banners.h \
	src/ui/bars.c src/ui/bars.h src/ui/builder.c src/ui/builder.h src/ui/calls_tab.c \
	src/ui/color_picker.c src/ui/color_picker.h src/ui/command_palette.c src/ui/controls.c \
	src/ui/controls.h src/ui/export_dialog.c src/ui/export_preview.c src/ui/export_preview.h \
	src/ui/file_dialog.c src/ui/find_bar.c src/ui/focus.c src/ui/focus.h src/ui/format_bar.c \
	src/ui/frame_tab.c src/ui/hints.c src/ui/hints.h src/ui/icons.c src/ui/icons.h \
	src/ui/image_controls.c src/ui/image_controls.h src/ui/key_pointer.c src/ui/key_pointer.h \
	src/ui/layer_row.c src/ui/layer_row.h \
	src/ui/layers_panel.c src/ui/leader_control.c src/ui/leader_control.h src/ui/list_dialog.c \
	src/ui/list_dialog.h src/ui/menus.c src/ui/menus.h src/ui/modal.c src/ui/modal.h \
	src/ui/monitor.c src/ui/monitor.h src/ui/object_picker.c src/ui/object_picker.h \
	src/ui/object_tab.c src/ui/outline.c src/ui/outline.h src/ui/overlay_colors.c \
	src/ui/overlay_colors.h src/ui/overlay_data.c src/ui/overlay_data.h src/ui/overlay_page.c \
	src/ui/overlay_page.h src/ui/overlay_panel.c src/ui/overlay_subject.c \
	src/ui/overlay_subject.h src/ui/overlay_tab.h src/ui/overlay_tags.c src/ui/overlay_tags.h \
	src/ui/pad.c src/ui/pad.h src/ui/panel.h \
	src/ui/property_controls.c src/ui/property_controls.h src/ui/property_edit.c \
	src/ui/property_edit.h src/ui/property_panel.c src/ui/property_rows.c \
	src/ui/property_rows.h src/ui/question_dialog.c src/ui/scene_tab.c src/ui/shell.c \
	src/ui/shell.h src/ui/shell_input.c src/ui/shell_paint.c src/ui/shell_state.h \
	src/ui/shortcut_sheet.c src/ui/step_rows.c src/ui/step_rows.h src/ui/summary.c \
	src/ui/summary.h src/ui/text_paste.c src/ui/text_paste.h src/ui/types_tab.c \
	src/ui/wait_card.c src/ui/wait_card.h src/ui/welcome.c src/ui/welcome.h \
	src/ui/widget_palette.c

## The program.

bin_PROGRAMS = dyndraw
dyndraw_CPPFLAGS = $(AM_CPPFLAGS) $(WINDOW_CFLAGS)
dyndraw_LDADD = $(CORE_LDADD) $(WINDOW_LIBS)
dyndraw_SOURCES = \
	src/app/dropping.c src/app/dropping.h src/app/ending.c src/app/ending.h src/app/holder.c \
	src/app/holder.h src/app/launch.c src/app/launch.h src/app/main.c src/app/options.c \
	src/app/options.h src/app/portal.c src/app/portal.h src/app/portal_call.c \
	src/app/portal_call.h src/app/presenter.c src/app/presenter.h src/app/sdl_clipboard.c \
	src/app/sdl_clipboard.h src/app/sdl_input.c src/app/sdl_input.h src/app/system_info.h \
	src/app/waiting.c src/app/waiting.h src/app/window.c src/app/window.h \
	src/app/window_icon.c src/app/window_icon.h src/app/window_sign.c src/app/window_sign.h \
	src/app/x11_clipboard.c src/app/x11_clipboard.h src/app/x11_link.c src/app/x11_link.h \
	src/app/x11_owner.c src/app/x11_owner.h src/app/x11_reader.c src/app/x11_reader.h

dist_man_MANS = man/dyndraw.1 man/dyndraw-plugin.3 man/dyndraw.5

## SVGs are read in a process of their own, whose program lies beside whichever one needs it.

bin_PROGRAMS += dyndraw-svg
dyndraw_svg_SOURCES = src/formats/image_scrub.c src/svg/clean.c src/svg/clean.h src/svg/main.c
dyndraw_svg_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(SVG_CFLAGS)
dyndraw_svg_LDFLAGS = -Wl,-z,relro,-z,now -Wl,--as-needed
dyndraw_svg_LDADD = $(SVG_LIBS) -lm
EXTRA_dyndraw_DEPENDENCIES = dyndraw-svg$(EXEEXT)

SVG_LINKS = tests/dyndraw-svg tests/bench/dyndraw-svg tests/fuzz/dyndraw-svg
EXTRA_tests_libsupport_a_DEPENDENCIES = $(SVG_LINKS)
$(SVG_LINKS): | dyndraw-svg$(EXEEXT)
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)ln -sfr dyndraw-svg$(EXEEXT) $@

dist_doc_DATA = README.md NEWS
pagesdir = $(docdir)/docs
dist_pages_DATA = docs/architecture.md docs/git.md docs/guide.md docs/overlay.png \
	docs/performance.md docs/reliability.md docs/traits.md

examplesdir = $(docdir)/examples
dist_examples_DATA = assets/examples/architecture.dyndraw assets/examples/sign-in.dyndraw \
	assets/examples/tour.dyndraw assets/examples/gauge.c

# These are built in: each is included as the bytes of a C array.
EMBEDDED = assets/desktop/icon.dyndraw assets/examples/tour.dyndraw assets/html/controls.js \
	assets/html/flow.js assets/html/page.css assets/html/page.js
BUILT_SOURCES = $(EMBEDDED:=.inc)
CLEANFILES = $(BUILT_SOURCES) $(EXTRA_PROGRAMS) $(SVG_LINKS)
EXTRA_DIST += $(EMBEDDED)
$(BUILT_SOURCES): $(EMBEDDED)
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)od -An -v -tu1 $(srcdir)/$(@:.inc=) | sed 's/[0-9][0-9]*/&,/g' >$@

## What a plug-in is built with: one header, and those that it includes.

pkginclude_HEADERS = src/catalog/dyndraw.h
traitincludedir = $(pkgincludedir)/trait
traitinclude_HEADERS = src/trait/dyn.h src/trait/shared.h src/trait/type.h
paintincludedir = $(pkgincludedir)/paint
paintinclude_HEADERS = src/paint/color.h src/paint/geometry.h src/paint/image.h \
	src/paint/painter.h src/paint/path.h src/paint/picture.h src/paint/spans.h src/paint/text.h
objectincludedir = $(pkgincludedir)/object
objectinclude_HEADERS = src/object/draw.h src/object/input.h src/object/label.h \
	src/object/object.h src/object/property.h src/object/symbol.h src/object/value.h \
	src/object/widget.h

# There is no library to link: the program exports what these headers declare, and no more.
EXTRA_libdyndraw_a_DEPENDENCIES = plugin.exports
CLEANFILES += plugin.exports
plugin.exports: $(traitinclude_HEADERS) $(paintinclude_HEADERS) $(objectinclude_HEADERS)
	$(AM_V_GEN){ echo '{'; sed -n -E -e '/^(static|typedef) /d' \
	    -e 's/^[A-Za-z][^(]*[ *]([a-z0-9_]+)\(.*/\1;/p' \
	    -e '/^extern /{s/^extern const (char \*const|[A-Za-z]+) //; s/\[\]//; s/,/;/g; p;}' \
	    $^; echo '};'; } >$@

pkgconfigdir = $(libdir)/pkgconfig

## What a desktop needs. The program draws its own icon, and describes its own format.

mimedir = $(datadir)/mime
mimepackagedir = $(mimedir)/packages
dist_mimepackage_DATA = assets/desktop/dyndraw.xml
metainfodir = $(datadir)/metainfo
dist_metainfo_DATA = assets/desktop/org.dyndraw.dyndraw.metainfo.xml
themedir = $(datadir)/icons/hicolor
icondir = $(themedir)/scalable/apps
icon_DATA = dyndraw.svg
pkgdata_DATA = dyndraw.schema.json
CLEANFILES += $(icon_DATA) $(pkgdata_DATA)

dyndraw.svg: assets/desktop/icon.dyndraw dyndraw$(EXEEXT)
	$(AM_V_GEN)./dyndraw export $(srcdir)/assets/desktop/icon.dyndraw --padding 8 -o $@
dyndraw.schema.json: dyndraw$(EXEEXT)
	$(AM_V_GEN)./dyndraw schema >$@.part && mv $@.part $@

# These are written as they are installed, since `make install` may be given another prefix.
EXTRA_DIST += dyndraw.pc.in assets/desktop/completion.bash assets/desktop/dyndraw.desktop.in \
	assets/desktop/dyndraw.thumbnailer.in
applicationsdir = $(datadir)/applications
FOR_EACH_TEMPLATE = \
	each dyndraw.pc.in '$(DESTDIR)$(pkgconfigdir)/dyndraw.pc' && \
	each assets/desktop/dyndraw.desktop.in '$(DESTDIR)$(applicationsdir)/dyndraw.desktop' && \
	each assets/desktop/dyndraw.thumbnailer.in \
	    '$(DESTDIR)$(datadir)/thumbnailers/dyndraw.thumbnailer' && \
	each assets/desktop/completion.bash '$(DESTDIR)$(datadir)/bash-completion/completions/dyndraw'

install-data-local:
	each() { \
	    $(MKDIR_P) "$${2%/*}" && \
	    sed -e 's|[@]prefix@|$(prefix)|' -e 's|[@]includedir@|$(includedir)|' \
	        -e 's|[@]bindir@|$(bindir)|' -e 's|[@]VERSION@|$(VERSION)|' \
	        -e '/^[a-z]*=/s/ /\\ /g' "$(srcdir)/$$1" >"$$2" && chmod 644 "$$2"; \
	}; $(FOR_EACH_TEMPLATE)
uninstall-local:
	each() { rm -f "$$2"; }; $(FOR_EACH_TEMPLATE)

# A staged install leaves the desktop's caches to the package manager, and a machine with no desktop
# lacks the tools. A cache that lists nothing any more goes too.
REFRESH_CACHES = \
	[ -n '$(DESTDIR)' ] || { \
	    touch -c '$(themedir)'; \
	    update-desktop-database -q '$(applicationsdir)'; \
	    update-mime-database '$(mimedir)'; \
	} 2>/dev/null || true
install-data-hook:
	$(REFRESH_CACHES)
uninstall-hook:
	$(REFRESH_CACHES)
	if [ -z '$(DESTDIR)' ]; then \
	    if rmdir '$(mimepackagedir)' 2>/dev/null; then rm -rf '$(mimedir)'; fi; \
	    grep -qs = '$(applicationsdir)/mimeinfo.cache' || rm -f '$(applicationsdir)/mimeinfo.cache'; \
	fi

## Tests. Each program is built from the file of its name.

if HAVE_CHECK
check_PROGRAMS = \
	tests/test_annotations tests/test_merge_meaning tests/test_project \
	tests/test_big_edits tests/test_chore tests/test_cli tests/test_clipboard \
	tests/test_commands tests/test_conform tests/test_connectors tests/test_crash \
	tests/test_crash_window tests/test_crossings tests/test_diff tests/test_display \
	tests/test_document tests/test_drawing tests/test_editor tests/test_export_page \
	tests/test_export_png tests/test_exporting tests/test_extremes tests/test_file \
	tests/test_find tests/test_git tests/test_guide tests/test_html tests/test_html_browser \
	tests/test_image tests/test_image_formats tests/test_image_svg tests/test_import \
	tests/test_inspect tests/test_install tests/test_journal tests/test_keyboard \
	tests/test_layers tests/test_layers_panel tests/test_libraries tests/test_limits \
	tests/test_long_paragraph tests/test_manual tests/test_markup tests/test_merge \
	tests/test_monitor tests/test_monkey tests/test_overlay tests/test_paint \
	tests/test_painting_limits tests/test_pasting tests/test_play tests/test_plugins \
	tests/test_portal tests/test_properties tests/test_render tests/test_rich_text \
	tests/test_scene tests/test_selection tests/test_settling tests/test_shapes \
	tests/test_shortage tests/test_steps tests/test_text tests/test_to_excalidraw \
	tests/test_tools tests/test_trace tests/test_trait tests/test_transform tests/test_typing \
	tests/test_unseen tests/test_variation tests/test_vector tests/test_version_1 \
	tests/test_wayland tests/test_widgets tests/test_window tests/test_write_limits

check_LIBRARIES = tests/libsupport.a

check-local: check-TESTS
	@grep -H 'Checks:\|^Skipped' $(TEST_LOGS)
	@awk '/^[0-9]+ passed, / { passed += $$1; failed += $$3; skipped += $$5 } \
	    END { printf "Total: %d passed, %d failed, %d skipped\n", passed, failed, skipped }' \
	    $(TEST_LOGS)
else
check-local:
	@echo 'The tests need Check and libXtst: install them, and configure again.' >&2; exit 1
endif

EXTRA_DIST += tests/board.excalidraw tests/cases tests/version-1.dyndraw tests/version-1.png \
	tests/version-1-inter-4.1.png

TESTS = $(check_PROGRAMS)
LDADD = tests/libsupport.a $(CORE_LDADD) $(CHECK_LIBS)

SUPPORT_DEFINES = -DSOURCE_FOLDER='"$(abs_top_srcdir)"' \
	-DCOMPILER='"$(CC) $(LANGUAGE_FLAGS) $(CORE_CFLAGS)"'
tests_libsupport_a_CPPFLAGS = $(AM_CPPFLAGS) $(SUPPORT_DEFINES)
tests_libsupport_a_SOURCES = \
	tests/browser.c tests/browser.h tests/confinement.c tests/confinement.h tests/desktop.c \
	tests/desktop.h tests/driver.c tests/driver.h tests/invariants.c tests/invariants.h \
	tests/main.c tests/monkey.c tests/monkey.h tests/monkey_checks.c tests/monkey_hands.c \
	tests/monkey_whims.c tests/monkey_world.c tests/opened.c tests/opened.h tests/plugin_kit.c \
	tests/plugin_kit.h tests/pointing.h tests/program.c tests/program.h tests/support.c \
	tests/support.h tests/tiles_kit.c tests/tiles_kit.h tests/walk.c tests/walk.h \
	tests/walk_kit.c tests/skips.c tests/skips.h tests/secret_shot.c tests/secret_shot.h \
	tests/merged.c tests/merged.h

## The benchmark. ONLY=TEXT picks the jobs with that text in their names.

EXTRA_PROGRAMS = tests/bench/bench
tests_bench_bench_SOURCES = \
	tests/bench/bench.c tests/bench/bench.h tests/bench/dispatch.c tests/bench/editing.c \
	tests/bench/exchange.c tests/bench/files.c tests/bench/git.c tests/bench/images.c \
	tests/bench/importing.c tests/bench/journal.c tests/bench/panels.c tests/bench/playing.c \
	tests/bench/scenes.c tests/bench/viewing.c tests/bench/whole.c

bench: $(BUILT_SOURCES)
	@$(MAKE) $(AM_MAKEFLAGS) tests/bench/bench
	@CK_VERBOSITY=minimal tests/bench/bench

## The fuzzer. FUZZ_SECONDS=N is the time for each reader, and ONLY='READER...' picks among them.

EXTRA_PROGRAMS += tests/fuzz/fuzzer
EXTRA_DIST += tests/fuzz/run
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzz.h tests/fuzz/mutate.c tests/fuzz/seeds.c \
	tests/fuzz/targets.c tests/invariants.c tests/opened.c
tests_fuzz_fuzzer_LDFLAGS = $(AM_LDFLAGS) -fsanitize=fuzzer
tests_fuzz_fuzzer_LDADD = $(CORE_LDADD)

fuzzer: $(BUILT_SOURCES)
	@$(MAKE) $(AM_MAKEFLAGS) tests/fuzz/fuzzer tests/fuzz/dyndraw-svg

fuzz:
	@MAKE='$(MAKE)' $(srcdir)/tests/fuzz/run

include mk/documents.am
include mk/exports.am
include mk/images.am
include mk/imports.am

## Static checks.

FIND_C = find $(srcdir)/src $(srcdir)/tests

lint: $(BUILT_SOURCES)
	$(FIND_C) $(srcdir)/assets -name '*.[ch]' | xargs clang-format --dry-run -Werror
	$(FIND_C) -name '*.c' | xargs -P "$$(nproc)" -I {} clang-tidy --quiet {} -- \
	    $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) $(WINDOW_CFLAGS) $(SVG_CFLAGS) \
	    $(SUPPORT_DEFINES) $(AM_CFLAGS) -Xclang -analyzer-config -Xclang max-nodes=75000
	shellcheck $(srcdir)/bootstrap $(srcdir)/.ci/run $(srcdir)/tests/race/setup-peers \
	    $(srcdir)/assets/desktop/completion.bash $(srcdir)/tests/fuzz/run \
	    $(srcdir)/tests/threads/run
	cd $(srcdir)/man && mandoc -Tlint *

.PHONY: bench fuzz fuzzer lint
