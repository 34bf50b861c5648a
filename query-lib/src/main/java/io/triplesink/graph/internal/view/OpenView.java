package io.triplesink.graph.internal.view;

import io.triplesink.graph.change.Keys;
import io.triplesink.graph.internal.claim.StoredClaim;
import io.triplesink.graph.internal.engine.Layout;
import io.triplesink.graph.internal.engine.SourcedLayout;
import io.triplesink.graph.internal.toolkit.rows.Plan;
import io.triplesink.graph.internal.toolkit.rows.TableRow;
import io.triplesink.graph.model.ClaimProperties;
import io.triplesink.graph.model.GraphException;
import io.triplesink.graph.model.View;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * A view that is being read through.
 *
 * @param isClosed whether its reads are to stop. One may pass any number of hidden rows, and so
 *     could outlast whoever was waiting for it.
 */
public record OpenView(View view, BooleanSupplier isClosed) {
  public static final OpenView WHOLE = new OpenView(View.ALL, () -> false);

  /** It is closed when this is, too. */
  public OpenView narrowed(View other, BooleanSupplier isOtherClosed) {
    return new OpenView(
        view.and(other), () -> isClosed.getAsBoolean() || isOtherClosed.getAsBoolean());
  }

  public boolean isWhole() {
    return view.showsAll();
  }

  /** Whether a layout can hold any claim that it shows. */
  public boolean mayShowAny(Layout layout) {
    boolean allowsSome = !view.sources().isEmpty() || !view.sourcePrefixes().isEmpty();
    return (!view.hasScope() || (allowsSome && layout instanceof SourcedLayout))
        && (!view.hasTests() || layout.holdsProperties());
  }

  public boolean shows(StoredClaim claim) {
    return view.allows(claim.source())
        && (!view.hasTests() || view.passes(ClaimProperties.parse(claim.properties())));
  }

  /** The same for a row, whose cells it does not decode. */
  public boolean shows(SourcedLayout layout, TableRow row) {
    return view.allows(layout.sourceOf(row))
        && (!view.hasTests() || view.passes(ClaimProperties.parse(layout.propertiesOf(row))));
  }

  /** The source, if its scope is just one. */
  public Optional<String> onlySource() {
    return view.sourcePrefixes().isEmpty() && view.sources().size() == 1
        ? view.sources().stream().findAny()
        : Optional.empty();
  }

  /** The parts of a plan by source that are in its scope. They have no row in common. */
  public List<Plan> within(SourcedLayout layout, Plan all) {
    if (!view.hasScope()) {
      return List.of(all);
    }
    Plan named =
        layout.ofSources(all, view.sources().stream().filter(OpenView::canBeStored).toList());
    Stream<Plan> prefixed =
        view.sourcePrefixes().stream()
            .filter(OpenView::canBeStored)
            .map(prefix -> layout.ofPrefix(all, prefix));
    return Stream.concat(Stream.of(named), prefixed)
        .filter(plan -> !plan.parts().isEmpty())
        .toList();
  }

  public void checkOpen() {
    if (isClosed.getAsBoolean()) {
      throw new GraphException("the view has been closed");
    }
  }

  private static boolean canBeStored(String source) {
    try {
      Keys.checkSource(source);
      return true;
    } catch (IllegalArgumentException refused) {
      return false;
    }
  }
}
