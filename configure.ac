AC_PREREQ([2.69])
AC_INIT([dyndraw], [0.5.0])
AC_CONFIG_SRCDIR([src/trait/dyn.h])
AC_CONFIG_AUX_DIR([.aux])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

dnl Fortifying needs optimisation, so it is left to whoever gives flags of their own.
: "${CFLAGS=-g -O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2}"
AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_CHECK_TOOL([NM], [nm])
AC_CHECK_TOOL([OBJCOPY], [objcopy])

AC_SEARCH_LIBS([dlopen], [dl])
PKG_CHECK_MODULES([CORE],
    [cairo pangocairo harfbuzz fribidi glib-2.0 >= 2.72 gio-2.0 yajl libdeflate
     zlib libpng libjpeg libwebp libwebpdemux lcms2])
dnl giflib has no pkg-config file.
AC_CHECK_LIB([gif], [DGifOpen], [], [AC_MSG_ERROR([giflib is needed])])
PKG_CHECK_MODULES([SVG], [librsvg-2.0 >= 2.52 libxml-2.0 libdeflate pangocairo])
PKG_CHECK_MODULES([WINDOW], [sdl2 >= 2.0.22 x11 xcb])
dnl Only its headers are used: the library is loaded when instructions are first shown.
PKG_CHECK_MODULES([CAPSTONE], [capstone >= 4])
PKG_CHECK_MODULES([LIBDW], [libdw],
    [AC_DEFINE([HAVE_LIBDW], [1], [Define if libdw can name the functions in a vtable.])],
    [AC_MSG_NOTICE([building without libdw])])

dnl Only the tests need these, so the program builds without them.
PKG_CHECK_MODULES([CHECK], [check >= 0.15 gdk-pixbuf-2.0], [have_check=yes], [have_check=no])
PKG_CHECK_MODULES([XTST], [xtst x11], [], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
