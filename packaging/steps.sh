# shellcheck shell=bash
# The steps that ./nixie and packaging/build share. Sourced, with $root set to the checkout.

# The lines of a file, without its comments.
settings_in() {
  sed -e 's/ *#.*//' -e '/^$/d' "$1"
}

# compile FOLDER [MAVEN ARGS]: makes FOLDER/nixie.jar, and FOLDER/lib for what it needs.
compile() {
  local commit
  commit=$(git -C "$root" describe --always --dirty --exclude='*' 2>/dev/null) || commit='no commit'
  rm -rf "$1/classes" "$1/nixie.jar"
  (cd "$root" && ./mvnw -B -q -Dquick -Dmaven.test.skip -Dnixie.target="$1" -Dnixie.commit="$commit" \
    package "${@:2}") </dev/null >&2
  "$JAVA_HOME/bin/java" -cp "$1/classes" dev.nixie.app.OldJar "$1"/lib/picocli-*.jar
}

# link_runtime FOLDER
link_runtime() {
  rm -rf "$1"
  "$JAVA_HOME/bin/jlink" --output "$1" --no-header-files --no-man-pages --strip-java-debug-attributes \
    --add-modules "$(settings_in "$root/packaging/modules" | paste -sd, -)" >&2
}

# rehearse RUNTIME JAR CACHE: makes the JVM's ahead-of-time cache. It fits only this runtime, and jars
# of this size and time.
rehearse() {
  rm -f "$3"
  "$1/bin/java" "@$root/packaging/jvm.options" -cp "$2" dev.nixie.app.Rehearsal \
    "$3" "$root/packaging/jvm.options" </dev/null
}
