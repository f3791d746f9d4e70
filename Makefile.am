AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -I$(srcdir)/tests \
	$(CORE_CFLAGS) $(LIBDW_CFLAGS) $(CAPSTONE_CFLAGS) $(CHECK_CFLAGS)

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
	tests/peer/peer.c tests/plugins tests/race tests/threads

## All that needs no window, a folder at a time.

noinst_LIBRARIES = libdyndraw.a

include src/sources.am

## The program.

bin_PROGRAMS = dyndraw
dyndraw_CPPFLAGS = $(AM_CPPFLAGS) $(WINDOW_CFLAGS)
dyndraw_LDADD = $(CORE_LDADD) $(WINDOW_LIBS)

# The installed program lists its own symbols and lines in a section that strip leaves alone, and
# that is never loaded. The overlay then names functions and shows their source all the same.
noinst_DATA = origins.txt
origins.txt: dyndraw$(EXEEXT)
	$(AM_V_GEN){ echo; $(NM) --defined-only --line-numbers dyndraw$(EXEEXT) | sed -n -E \
	    -e 's|^0*([0-9a-f]+) [tT] ([^\t]+)\t(.*/)?(src/[^ ]+):([1-9][0-9]*).*|\1 \2 \4 \5|p' \
	    -e 's|^0*([0-9a-f]+) [tTdDrRbB] ([^\t$$]+)(\t.*)?$$|\1 \2|p'; } >$@
install-exec-hook:
	$(OBJCOPY) --add-section .dyndraw.origins=origins.txt '$(DESTDIR)$(bindir)/dyndraw$(EXEEXT)'

dist_man_MANS = man/dyndraw.1 man/dyndraw-plugin.3 man/dyndraw.5

## SVGs are read in a process of their own, whose program lies beside whichever one needs it.

bin_PROGRAMS += dyndraw-svg
dyndraw_svg_SOURCES += src/formats/image/scrub.c src/formats/losses.c
dyndraw_svg_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(SVG_CFLAGS)
dyndraw_svg_LDFLAGS = -Wl,-z,relro,-z,now -Wl,--as-needed
dyndraw_svg_LDADD = $(SVG_LIBS) -lm
EXTRA_dyndraw_DEPENDENCIES = dyndraw-svg$(EXEEXT)

TEST_FOLDERS = app base bench editor export formats fuzz interact layout paint project render scene \
	trait types ui
SVG_LINKS = $(TEST_FOLDERS:%=tests/%/dyndraw-svg)
EXTRA_tests_libsupport_a_DEPENDENCIES = $(SVG_LINKS)
$(SVG_LINKS): | dyndraw-svg$(EXEEXT)
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)ln -sfr dyndraw-svg$(EXEEXT) $@

dist_doc_DATA = README.md NEWS
pagesdir = $(docdir)/docs
dist_pages_DATA = docs/architecture.md docs/diagram.svg docs/git.md docs/guide.md \
	docs/overlay.png docs/performance.md docs/reliability.md docs/traits.md

examplesdir = $(docdir)/examples
dist_examples_DATA = assets/examples/architecture.dyndraw assets/examples/entities.dyndraw \
	assets/examples/sequence.dyndraw assets/examples/swimlanes.dyndraw \
	assets/examples/shop.dyndraw assets/examples/sign-in.dyndraw \
	assets/examples/tour.dyndraw assets/examples/lessons.dyndraw assets/examples/gauge.c

# These are built in: each is included as the bytes of a C array.
EMBEDDED = assets/kit.dyndraw assets/desktop/icon.dyndraw assets/examples/tour.dyndraw \
	assets/examples/lessons.dyndraw assets/html/controls.js \
	assets/html/expression.js assets/html/flow.js assets/html/page.css assets/html/page.js \
	assets/html/reach.js assets/html/visit.js
BUILT_SOURCES = $(EMBEDDED:=.inc)
CLEANFILES = $(BUILT_SOURCES) $(EXTRA_PROGRAMS) $(SVG_LINKS)
EXTRA_DIST += $(EMBEDDED)
$(BUILT_SOURCES): $(EMBEDDED)
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)od -An -v -tu1 $(srcdir)/$(@:.inc=) | sed 's/[0-9][0-9]*/&,/g' >$@

# So is the library's own source, for the overlay to show.
CLEANFILES += sources.gz origins.txt
src/inspect/code/source.$(OBJEXT): sources.gz
sources.gz: $(libdyndraw_a_SOURCES)
	$(AM_V_GEN)(cd $(srcdir) && awk 'FNR == 1 { print "\f" FILENAME } 1' $(libdyndraw_a_SOURCES)) \
	    >sources.txt && gzip -fn sources.txt && mv sources.txt.gz $@

## What a plug-in is built with: one header, and those that it includes.

pkginclude_HEADERS = src/catalog/dyndraw.h
traitincludedir = $(pkgincludedir)/trait
traitinclude_HEADERS = src/trait/dyn.h src/trait/shared.h src/trait/type.h
paintincludedir = $(pkgincludedir)/paint
paintinclude_HEADERS = src/paint/color.h src/paint/geometry.h src/paint/image.h \
	src/paint/painter.h src/paint/path.h src/paint/picture.h src/paint/spans.h src/paint/text.h
objectincludedir = $(pkgincludedir)/object
objectinclude_HEADERS = src/object/connector.h src/object/container.h src/object/draw.h \
	src/object/croppable.h src/object/flip.h src/object/input.h src/object/label.h src/object/ports.h \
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

## Tests.

if HAVE_CHECK
include tests/sources.am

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

## The benchmark. ONLY=TEXT picks the jobs with that text in their names.

EXTRA_PROGRAMS = tests/bench/bench
tests_bench_bench_SOURCES = \
	tests/bench/bench.c tests/bench/bench.h tests/bench/dispatch.c tests/bench/editing.c \
	tests/bench/exchange.c tests/bench/files.c tests/bench/git.c tests/bench/images.c \
	tests/bench/importing.c tests/bench/journal.c tests/bench/layout.c tests/bench/panels.c tests/bench/playing.c \
	tests/bench/scenes.c tests/bench/viewing.c tests/bench/whole.c

bench: $(BUILT_SOURCES)
	@$(MAKE) $(AM_MAKEFLAGS) tests/bench/bench
	@CK_VERBOSITY=minimal tests/bench/bench

## The fuzzer. FUZZ_SECONDS=N is the time for each reader, and ONLY='READER...' picks among them.

EXTRA_PROGRAMS += tests/fuzz/fuzzer
EXTRA_DIST += tests/fuzz/run
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzz.h tests/fuzz/mutate.c tests/fuzz/seeds.c \
	tests/fuzz/targets.c tests/support/invariants.c tests/support/opened.c
tests_fuzz_fuzzer_LDFLAGS = $(AM_LDFLAGS) -fsanitize=fuzzer
tests_fuzz_fuzzer_LDADD = $(CORE_LDADD)

fuzzer: $(BUILT_SOURCES)
	@$(MAKE) $(AM_MAKEFLAGS) tests/fuzz/fuzzer tests/fuzz/dyndraw-svg

fuzz:
	@MAKE='$(MAKE)' $(srcdir)/tests/fuzz/run

## Static checks.

FIND_C = find $(srcdir)/src $(srcdir)/tests

lint: $(BUILT_SOURCES)
	$(FIND_C) $(srcdir)/assets -name '*.[ch]' | xargs clang-format --dry-run -Werror
	$(FIND_C) -name '*.c' | xargs -P "$$(nproc)" -I {} clang-tidy --quiet {} -- \
	    $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) $(WINDOW_CFLAGS) $(SVG_CFLAGS) \
	    $(SUPPORT_DEFINES) $(AM_CFLAGS) -Xclang -analyzer-config -Xclang max-nodes=25000
	shellcheck $(srcdir)/bootstrap $(srcdir)/.ci/run $(srcdir)/tests/race/setup-peers \
	    $(srcdir)/assets/desktop/completion.bash $(srcdir)/tests/fuzz/run \
	    $(srcdir)/tests/threads/run
	cd $(srcdir)/man && mandoc -Tlint *

.PHONY: bench fuzz fuzzer lint
