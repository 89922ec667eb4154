# shellcheck shell=bash
# What ./nixie, ./check and packaging/build need from the machine. Sourced; says nothing on standard output.

say() { printf 'nixie: %s\n' "$*" >&2; }

is_jdk_25() {
  local line
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  while IFS= read -r line; do
    if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then
      [ "${BASH_REMATCH[1]}" -ge 25 ]
      return
    fi
  done <"$1/release"
  return 1
}

# Exports JAVA_HOME, or stops.
find_jdk() {
  local home on_path
  on_path=$(readlink -f "$(command -v javac)" 2>/dev/null) || true
  for home in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* \
    /opt/*jdk* /opt/java/* /usr/local/*jdk* ~/.sdkman/candidates/java/* ~/.jdks/* \
    ~/.asdf/installs/java/* ~/.local/share/mise/installs/java/* \
    {,~}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    if is_jdk_25 "$home"; then
      export JAVA_HOME=$home
      return
    fi
  done
  say "JDK 25 or newer was not found. Install one, or set JAVA_HOME to where it is."
  exit 1
}

has_library() {
  local libraries
  libraries=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) || return 0
  [[ $libraries == *"$1"* ]]
}

has() {
  case $1 in
    gtk) has_library libgtk-3.so.0 ;;
    xtst) has_library libXtst.so.6 ;;
    pango) has_library libpangoft2-1.0.so.0 ;;
    font) [ -n "$(fc-list 2>/dev/null)" ] ;;
    *) PATH=$PATH:/usr/sbin command -v "$1" >/dev/null ;;
  esac
}

packages_for() {
  case $1:$2 in
    apt-get:gtk) echo libgtk-3-0 ;;
    apt-get:xtst) echo libxtst6 ;;
    apt-get:pango) echo libpangoft2-1.0-0 ;;
    apt-get:font) echo fontconfig fonts-dejavu-core ;;
    apt-get:psql) echo postgresql-client ;;
    apt-get:ssh) echo openssh-client ;;
    apt-get:Xvfb) echo xvfb ;;
    dnf:Xvfb) echo xorg-x11-server-Xvfb ;;
    dnf:ssh) echo openssh-clients ;;
    dnf:gtk) echo gtk3 ;;
    dnf:xtst) echo libXtst ;;
    dnf:font) echo fontconfig dejavu-sans-fonts ;;
    dnf:redis-server) echo redis ;;
    dnf:psql) echo postgresql ;;
    *) echo "$2" ;;
  esac
}

# Installs whichever of the named needs are missing. Where it cannot, it names them and stops.
need() {
  [[ $OSTYPE == linux* ]] || return 0
  local manager=apt-get one missing=() packages=() as_root=()
  command -v dnf >/dev/null && manager=dnf
  for one in "$@"; do
    has "$one" || missing+=("$one")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  for one in "${missing[@]}"; do
    # shellcheck disable=SC2207
    packages+=($(packages_for "$manager" "$one"))
  done
  [ "$EUID" -eq 0 ] || as_root=(sudo -n)
  if command -v "$manager" >/dev/null && "${as_root[@]}" true 2>/dev/null; then
    say "installing ${packages[*]}"
    [ "$manager" = dnf ] || "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      "$manager" install -y -q "${packages[@]}" </dev/null >&2 && return
  fi
  say "these system packages are missing, and could not be installed: ${packages[*]}"
  say "install them, for example with: sudo $manager install ${packages[*]}"
  exit 1
}
