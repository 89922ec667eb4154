package dev.nixie;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.nixie.source.Hold;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/// The shape of `docs/architecture.md`, with no exemptions.
class LayersTest {
  private static final JavaClasses NIXIE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.nixie");

  /// A package may use those on the lines below its own.
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("app"),
          List.of("ui..", "cli", "demo", "profile", "source.probectl"),
          List.of("source.postgres", "source.kafka", "source.sqs", "source.redis"),
          List.of("console"),
          List.of("recovery", "review"),
          List.of("recovery.pace"),
          List.of("triage"),
          List.of("source", "audit", "payload", "discovery"),
          List.of("db", "letter", "settings"),
          List.of("wording", "secret"),
          List.of("problem"));

  @Test
  void packagesUseOnlyTheLayersBelowThem() {
    var notBelow = new ArrayList<String>();
    for (List<String> layer : LAYERS) {
      layer.forEach(name -> notBelow.add("dev.nixie." + name));
      for (String name : layer) {
        String own = "dev.nixie." + name;
        noClasses()
            .that()
            .resideInAPackage(own)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(
                notBelow.stream().filter(other -> !other.equals(own)).toArray(String[]::new))
            .because("the core must not know its front ends or adapters")
            .check(NIXIE);
      }
    }
    noClasses().should().resideOutsideOfPackages(notBelow.toArray(String[]::new)).check(NIXIE);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.nixie.(**)").should().beFreeOfCycles().check(NIXIE);
  }

  @Test
  void onlyTheWindowUsesJavaFx() {
    onlyIn("javafx..", "the command line must run without a display", "dev.nixie.ui..");
  }

  @Test
  void onlyTheLogAndTheAdaptersSpeakSql() {
    String[] allowed = {
      "..db", "..audit", "..source.postgres", "..source.probectl", "..demo", "..app"
    };
    onlyIn("java.sql..", "decisions must not depend on one kind of source", allowed);
    onlyIn("dev.nixie.db", "decisions must not depend on one kind of source", allowed);
  }

  @Test
  void onlyItsAdaptersKnowKafka() {
    onlyIn(
        "org.apache.kafka..",
        "decisions must not depend on one kind of source",
        "..source.kafka",
        "..source.probectl",
        "..demo");
  }

  @Test
  void onlyTheirAdaptersKnowSqsAndRedis() {
    String why = "decisions must not depend on one kind of source";
    onlyIn("software.amazon..", why, "..source.sqs");
    onlyIn("redis.clients..", why, "..source.redis", "..demo");
  }

  @Test
  void lettersUseNoLibrary() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.nixie.letter", "dev.nixie.wording", "dev.nixie.problem")
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideOutsideOfPackages(
                "java..", "dev.nixie..", "org.jspecify..", ""))
        .check(NIXIE);
  }

  @Test
  void onlyRecoveryWritesToSources() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.nixie.recovery")
        .should()
        .callMethodWhere(
            DescribedPredicate.<JavaMethodCall>describe(
                "a hold is written to",
                call ->
                    call.getTargetOwner().isAssignableTo(Hold.class)
                        && List.of("apply", "remove").contains(call.getName())))
        .because("no source may change without an audit entry")
        .check(NIXIE);
  }

  private static void onlyIn(String used, String why, String... allowed) {
    noClasses()
        .that()
        .resideOutsideOfPackages(allowed)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(used)
        .because(why)
        .check(NIXIE);
  }
}
