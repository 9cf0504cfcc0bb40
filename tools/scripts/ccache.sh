#!/bin/sh
# The presets' compiler launcher. It keeps the checkout's path and the locale out
# of ccache's keys, so that tests which build a copy reuse the compiled objects.
unset LC_ALL LC_CTYPE LC_MESSAGES
export LANG=C.UTF-8 CCACHE_BASEDIR="${0%/tools/scripts/*}"
exec ccache "$@"
