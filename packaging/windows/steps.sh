# shellcheck shell=bash disable=SC2034,SC2154
# What packaging/build does on Windows: an .msi, signed where WINDOWS_CERTIFICATE_SHA1 is set.

name=Nixie
icon=ico
systems='win|win32|windows'
loose_natives='[^/]*\.dll'
app=$work/image/Nixie/app
runtime=$work/image/Nixie/runtime
image_options=(--add-launcher nixie-cli=packaging/windows/console.properties)

app_version() { echo "$version"; }

finish_image() { :; }

make_installers() {
  sign "$work"/image/Nixie/*.exe
  # The same upgrade code in every release makes each replace the last.
  "$JAVA_HOME/bin/jpackage" --type msi --dest "$dist" "${about[@]}" --app-image "$work/image/Nixie" \
    --win-menu --win-menu-group Nixie --win-dir-chooser --win-upgrade-uuid 6f1d2c0e-8a57-4b8e-9d43-2b7c5e91a3f4
  sign "$dist"/*.msi
}

sign() {
  if [ -n "${WINDOWS_CERTIFICATE_SHA1:-}" ]; then
    chmod u+w "$@"
    signtool sign -sha1 "$WINDOWS_CERTIFICATE_SHA1" -fd SHA256 -tr "$WINDOWS_TIMESTAMP_URL" -td SHA256 "$@"
  fi
}
