package io.triplesink.e2e;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.triplesink.devstack.Checkout;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the public Java API with its description, in which a line is a promise. */
class PublicApiTest {
  /**
   * The other packages outside {@code internal} are for the project's own modules, and may change.
   */
  private static final Pattern FOR_USERS =
      Pattern.compile("io\\.triplesink\\.(graph|graph\\.model|formats|connector|server)");

  static boolean isForUsers(JavaClass type) {
    return FOR_USERS.matcher(type.getPackageName()).matches();
  }

  @Test
  void everyPromiseIsKeptAndEveryAdditionIsRecorded() throws IOException {
    Path file = Checkout.root().resolve("e2e/public-api.txt");
    List<String> promised = Files.readAllLines(file);
    Set<String> offered = describe();

    assertThat(promised.stream().filter(line -> !offered.contains(line)))
        .as("what users' programs may rely on, and is gone or changed")
        .isEmpty();
    if (Boolean.getBoolean("regenerate")) {
      Files.write(file, offered);
    } else {
      assertThat(offered.stream().filter(line -> !promised.contains(line)))
          .as("new in the public API: hide it, or run this test with -Dregenerate")
          .isEmpty();
    }
  }

  static Set<String> describe() {
    return new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("io.triplesink")
            .stream()
            .filter(PublicApiTest::isForUsers)
            .map(JavaClass::reflect)
            .filter(PublicApiTest::isVisible)
            .flatMap(type -> promises(type).map(promise -> type.getName() + ": " + promise))
            .collect(toCollection(TreeSet::new));
  }

  private static Stream<String> promises(Class<?> type) {
    return Stream.of(
            Stream.of(type.toGenericString() + closedList(type)),
            Stream.concat(
                    Stream.ofNullable(type.getGenericSuperclass()),
                    Stream.of(type.getGenericInterfaces()))
                .filter(parent -> parent != Object.class)
                .map(Type::getTypeName)
                .map("is a "::concat),
            visible(type.getDeclaredFields()).map(Field::toGenericString),
            visible(type.getDeclaredConstructors()).map(Executable::toGenericString),
            visible(type.getDeclaredMethods())
                .filter(
                    method ->
                        !method
                            .toString()
                            .matches(
                                ".*\\.(equals|hashCode|toString|KnowledgeGraph\\.(changes|admin))\\(.*"))
                .map(Executable::toGenericString))
        .flatMap(Function.identity())
        .map(promise -> promise.replace(type.getName() + ".", ""));
  }

  /** What cannot grow without a break: a record's components, or the methods to implement. */
  private static String closedList(Class<?> type) {
    Stream<String> names =
        type.isRecord()
            ? Stream.of(type.getRecordComponents()).map(RecordComponent::getName)
            : Stream.of(type.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .map(Method::toGenericString)
                .sorted();
    String list = names.collect(joining(", "));
    return list.isEmpty() ? "" : " (" + list + ")";
  }

  private static boolean isVisible(Class<?> type) {
    return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getEnclosingClass)
        .allMatch(each -> isVisible(each.getModifiers()));
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  private static <T extends Member> Stream<T> visible(T[] members) {
    return Stream.of(members)
        .filter(member -> !member.isSynthetic() && isVisible(member.getModifiers()));
  }
}
