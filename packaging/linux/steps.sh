# shellcheck shell=bash disable=SC2034,SC2154
# What packaging/build does on Linux: a portable archive, and a .deb and an .rpm where their tools are.

name=nixie
icon=png
systems=linux
loose_natives=lib
app=$work/image/nixie/lib/app
runtime=$work/image/nixie/lib/runtime
image_options=()

app_version() { echo "$version"; }

finish_image() {
  cp packaging/linux/{integrate,nixie.desktop} "$app"
  settings_in packaging/jvm.options >"$app/jvm.options"
  # jpackage's launcher asks dpkg and rpm who owns it at every start, which takes longer than the JVM.
  rm "$work/image/nixie/lib/libapplauncher.so" "$app/nixie.cfg"
  install -m 755 packaging/linux/nixie "$work/image/nixie/bin/nixie"
  "$work/image/nixie/bin/nixie" completion >"$app/completion.bash"
  "$app/integrate" stamp
}

make_installers() {
  chmod -R u+w,go-w,a+rX "$work/image"
  tar -C "$work/image" --owner=0 --group=0 -czf "$dist/nixie-$version-linux-$cpu.tar.gz" nixie
  if command -v dpkg-deb >/dev/null; then
    need fakeroot
    pack deb
  fi
  if command -v rpmbuild >/dev/null; then
    pack rpm
  fi
}

pack() {
  "$JAVA_HOME/bin/jpackage" --type "$1" --dest "$dist" "${about[@]}" --app-image "$work/image/nixie" \
    --resource-dir packaging/linux >&2
}
