# shellcheck shell=bash disable=SC2034,SC2154
# What packaging/build does on macOS: a .dmg, signed where MAC_SIGNING_IDENTITY is set.

name=Nixie
icon=icns
systems='darwin|mac'
loose_natives='(lib|osx)'
app=$work/image/Nixie.app/Contents/app
runtime=$work/image/Nixie.app/Contents/runtime/Contents/Home
image_options=(--mac-package-identifier dev.nixie)

# macOS takes no version that begins with 0.
app_version() { echo "${version/#0./1.0}"; }

finish_image() { :; }

# The image has changed since jpackage signed it.
make_installers() {
  local image=$work/image/Nixie.app
  if [ -n "${MAC_SIGNING_IDENTITY:-}" ]; then
    "$JAVA_HOME/bin/jpackage" --type app-image --app-image "$image" --mac-sign \
      --mac-signing-key-user-name "$MAC_SIGNING_IDENTITY"
  else
    codesign --force --deep --sign - "$image"
  fi
  "$JAVA_HOME/bin/jpackage" --type dmg --dest "$dist" "${about[@]}" --app-image "$image"
}
