# A new game's CI workflow installs Flyback from FLYBACK_GIT_URL, which src/starter gets as a C string.
set(FLYBACK_GIT_URL "" CACHE STRING "Where new games fetch Flyback from; by default this checkout's origin")

set(git_url "${FLYBACK_GIT_URL}")
if(git_url STREQUAL "")
  # Naming .git keeps an unpacked archive from taking the origin of a repository around it.
  execute_process(COMMAND git --git-dir=${PROJECT_SOURCE_DIR}/.git config --get remote.origin.url
                  OUTPUT_VARIABLE git_url OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  # Over SSH the user's name is part of the address. Anywhere else it may be a token, and so may a query.
  if(git_url MATCHES "^[^:/]*ssh[^:/]*://")
    string(REGEX REPLACE "(://[^/:@]*):[^/]*@" "\\1@" git_url "${git_url}")
  elseif(git_url MATCHES "://[^/]")
    string(REGEX REPLACE "://[^/]*@" "://" git_url "${git_url}")
    string(REGEX REPLACE "[?].*" "" git_url "${git_url}")
  endif()
endif()

# As escapes, any character passes through CMake's lists, make and the shell.
string(HEX "${git_url}" git_url)
string(REGEX REPLACE "(..)" "\\\\x\\1" git_url "${git_url}")
file(GLOB starter_sources CONFIGURE_DEPENDS src/starter/*.c)
set_property(SOURCE ${starter_sources} APPEND PROPERTY COMPILE_DEFINITIONS FLYBACK_GIT_URL="${git_url}")
