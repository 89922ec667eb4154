package dev.nixie.app;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/// Brings a jar's classes from before Java 6 up to the format with stack maps. The JVM keeps older
/// ones out of its start-up cache, along with every lambda and proxy that names them. picocli is
/// built for Java 5, and loading it anew took a quarter of a short command's time.
public final class OldJar {
  private static final ClassTransform UPGRADE =
      ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
          .andThen(
              ClassTransform.endHandler(type -> type.withVersion(ClassFile.JAVA_8_VERSION, 0)));

  private OldJar() {}

  /// Takes the jar. One that is up to date is left alone.
  public static void main(String[] arguments) throws IOException {

    try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
        Stream<Path> files = Files.walk(jar.getPath("/"))) {
      // Not through a class loader, as Windows cannot replace a file that is open.
      var types = new HashMap<String, byte[]>();
      for (Path file : files.filter(one -> one.toString().endsWith(".class")).toList()) {
        types.put(file.toString(), Files.readAllBytes(file));
      }
      ClassFile format =
          ClassFile.of(
              ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
              ClassFile.ClassHierarchyResolverOption.of(
                  ClassHierarchyResolver.defaultResolver()
                      .orElse(
                          ClassHierarchyResolver.ofResourceParsing(type ->
                              new ByteArrayInputStream(
                                  types.get(
                                      "/"
                                          + type.descriptorString().replaceAll("^L|;$", "")
                                          + ".class"))))));
      for (Map.Entry<String, byte[]> file : types.entrySet()) {
        ClassModel type = format.parse(file.getValue());
        if (type.majorVersion() < ClassFile.JAVA_6_VERSION) {
          Files.write(jar.getPath(file.getKey()), format.transformClass(type, UPGRADE));
        }
      }
    }
  }
}
