#!/bin/sh
# Installs Reins for one user, with a bundled Node. `reins update` runs this too. See docs/install.md.
# The script is one brace group, so a truncated download is a syntax error and runs nothing.
{
  set -eu

  # scripts/seal-release.ts writes the release URL here.
  STAMPED_URL=''
  VERSION_PATTERN='[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?'

  print_usage() {
    cat <<'END'
Usage: install.sh [--from URL] [--version VERSION] [--dir DIR] [--bin-dir DIR | --no-link]

  --from URL         the release URL (default: $REINS_RELEASES)
  --version VERSION  the version to install (default: the latest)
  --dir DIR          the install directory (default: ~/.local/share/reins)
  --bin-dir DIR      the directory of the reins symlink (default: ~/.local/bin)
  --no-link          do not create the symlink
  --newest           print the latest version and exit
END
  }

  print_lines() { printf '%s\n' "$@"; }

  fail() {
    print_lines "$*" >&2
    exit 1
  }

  # Succeeds if $1 is a single line that fully matches the regular expression $2.
  matches_pattern() {
    [ "$(print_lines "$1" | grep -Ex -- "$2")" = "$1" ] && [ "$(print_lines "$1" | grep -c .)" = 1 ]
  }

  to_absolute_path() {
    case $1 in
      /*) print_lines "${1%/}" ;;
      *) print_lines "$PWD/${1%/}" ;;
    esac
  }

  quote_for_shell() { printf "'%s'" "$(print_lines "$1" | sed "s/'/'\\\\''/g")"; }

  parse_arguments() {
    release_url=${REINS_RELEASES:-$STAMPED_URL}
    install_dir=${XDG_DATA_HOME:-${HOME:-}/.local/share}/reins
    bin_dir=${HOME:-}/.local/bin
    version='' only_newest=''
    while [ $# -gt 0 ]; do
      case $1 in
        --from | --version | --dir | --bin-dir) [ -n "${2:-}" ] || fail "$1 requires a value." ;;
      esac
      case $1 in
        --from) release_url=$2 && shift ;;
        --version) version=${2#v} && shift ;;
        --dir) install_dir=$2 && shift ;;
        --bin-dir) bin_dir=$2 && shift ;;
        --no-link) bin_dir='' ;;
        --newest) only_newest=yes ;;
        -h | --help) print_usage && exit ;;
        *) fail "Unknown option $1. See --help." ;;
      esac
      shift
    done
    release_url=${release_url%/}
    install_dir=$(to_absolute_path "$install_dir")
    [ -z "$bin_dir" ] || bin_dir=$(to_absolute_path "$bin_dir")
    [ -z "$version" ] || matches_pattern "$version" "$VERSION_PATTERN" ||
      fail "Invalid version $version: expected a version such as 1.2.3."
  }

  validate_release_url() {
    [ -n "$release_url" ] || fail 'No release URL. Pass --from URL, or set REINS_RELEASES.'
    if matches_pattern "$release_url" 'https://[^/@?#[:space:]]+(/[^?#[:space:]]*)?'; then
      curl_flags='--proto =https'
    elif matches_pattern "$release_url" 'http://(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?(/[^?#[:space:]]*)?'; then
      curl_flags='--noproxy localhost,127.0.0.1,::1'
    else
      fail 'The release URL must be https://, or http:// on loopback, with no credentials or query.'
    fi
  }

  check_platform() {
    case "$(uname -s) $(uname -m)" in
      'Linux x86_64') platform=linux-x64 ;;
      'Linux aarch64' | 'Linux arm64') platform=linux-arm64 ;;
      'Darwin x86_64') platform=darwin-x64 ;;
      'Darwin arm64') platform=darwin-arm64 ;;
      *) fail "Unsupported platform: $(uname -s) on $(uname -m). On Windows, use WSL." ;;
    esac
    for executable in curl tar gzip; do
      command -v "$executable" >/dev/null || fail "$executable was not found on PATH. Install it, and try again."
    done
    command -v sha256sum >/dev/null || command -v shasum >/dev/null ||
      fail 'Neither sha256sum nor shasum was found on PATH.'
  }

  check_symlink() {
    [ -e "$bin_dir/reins" ] || [ -L "$bin_dir/reins" ] || return 0
    [ "$(readlink "$bin_dir/reins")" = "$install_dir/current/bin/reins" ] ||
      fail "$bin_dir/reins belongs to another installation. Remove it, or choose another directory with --bin-dir."
  }

  # Downloads the path $1, relative to the release URL, to stdout.
  download_file() {
    # shellcheck disable=SC2086 # $curl_flags is two words.
    curl --fail --silent --show-error --globoff --location --proto-redir =https $curl_flags \
      --connect-timeout 30 --speed-limit 1 --speed-time 60 "$release_url/$1" ||
      fail "Could not download $release_url/$1. Nothing was changed."
  }

  # Sets $version, and the $archive and $checksum of this platform.
  find_release() {
    if [ -n "$version" ]; then
      sums=$(download_file "download/v$version/SHA256SUMS")
    else
      sums=$(download_file latest/download/SHA256SUMS)
    fi
    line=$(print_lines "$sums" |
      grep -Ex "[0-9a-f]{64}  reins-${version:-$VERSION_PATTERN}-$platform\.tar\.gz" | head -n 1)
    [ -n "$line" ] || fail "The release at $release_url has no archive for $platform."
    checksum=${line%% *}
    archive=${line##* }
    version=${archive#reins-}
    version=${version%"-$platform.tar.gz"}
  }

  # Stages in the install directory, so that the final rename is atomic. The name contains the owner's PID.
  create_staging_directory() {
    mkdir -p "$install_dir" || fail "Cannot write to $install_dir. Choose another directory with --dir."
    for stale in "$install_dir"/.staging.*; do
      owner=${stale##*/.staging.}
      kill -0 "${owner%.*}" 2>/dev/null || rm -rf "$stale"
    done
    staging=$(mktemp -d "$install_dir/.staging.$$.XXXXXX") || fail "Cannot write to $install_dir."
    trap 'rm -rf "$staging"' EXIT
    trap 'exit 1' HUP INT TERM PIPE
  }

  compute_sha256() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi; }

  fetch_archive() {
    download_file "download/v$version/$archive" >"$staging/reins.tar.gz"
    actual=$(compute_sha256 <"$staging/reins.tar.gz")
    [ "${actual%% *}" = "$checksum" ] || fail "$archive does not match its SHA-256 checksum. Nothing was changed."
  }

  # Accepts only regular files and directories under reins/. A link could redirect a later entry to any path.
  unpack_archive() (
    cd "$staging"
    { gzip -d reins.tar.gz && tar -tf reins.tar >names && tar -tvf reins.tar >details; } ||
      fail "Could not read $archive. Nothing was changed."
    if grep -qv '^reins/' names || grep -qE '/\.\.(/|$)' names || grep -qE '^[^-d]| -> | link to ' details; then
      fail "$archive contains a link, or a path outside reins/. Nothing was changed."
    fi
    tar -xof reins.tar || fail "Could not unpack $archive. Nothing was changed."
    rm reins.tar
  )

  # The new version verifies and activates itself, so a version that cannot start never becomes current.
  activate_version() {
    if ! "$staging/reins/bin/reins" __install "$version" "$install_dir" "$release_url" </dev/null ||
      [ -e "$staging/reins" ]; then
      fail "Reins $version could not install itself on this machine. Nothing was changed."
    fi
  }

  create_symlink() {
    [ -L "$bin_dir/reins" ] || { mkdir -p "$bin_dir" && ln -s "$install_dir/current/bin/reins" "$bin_dir/reins"; } ||
      fail "Could not create $bin_dir/reins. Choose another directory with --bin-dir."
    found=$(command -v reins || true)
    if [ -n "$found" ] && [ "$(readlink "$found")" = "$install_dir/current/bin/reins" ]; then
      print_lines 'To try it: reins demo'
      return
    fi
    [ -z "$found" ] || print_lines "Another reins comes first on your PATH: $found"
    case ${SHELL:-} in
      */fish)
        print_lines 'To put it on your PATH, run this:' "  fish_add_path --move $(quote_for_shell "$bin_dir")"
        return
        ;;
      */zsh) profile=.zshrc ;;
      */bash) if [ "${platform%-*}" = darwin ]; then profile=.bash_profile; else profile=.bashrc; fi ;;
      *) profile=.profile ;;
    esac
    print_lines "To put it on your PATH, add this line to ~/$profile and open a new terminal:"
    print_lines "  export PATH=$(quote_for_shell "$bin_dir"):\"\$PATH\""
  }

  parse_arguments "$@"
  validate_release_url
  check_platform
  find_release
  [ -z "$only_newest" ] || { print_lines "$version" && exit; }
  [ -z "$bin_dir" ] || check_symlink
  # Anyone who can write these files can run code as this user.
  umask go-w
  create_staging_directory
  [ ! -t 1 ] || print_lines "Downloading Reins $version..."
  fetch_archive
  unpack_archive
  activate_version
  [ -z "$bin_dir" ] || create_symlink
}
