package io.triplesink.server.internal;

import static java.util.Objects.requireNonNull;

import io.triplesink.server.internal.http.Call;
import io.triplesink.server.internal.http.Reply;
import io.triplesink.server.internal.http.Route;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;

/** The fixed files: the explorer and the OpenAPI description. No request can name another. */
public final class Pages {
  private static final String SCRIPT = "text/javascript; charset=utf-8";
  private static final String CYTOSCAPE =
      "/META-INF/resources/webjars/cytoscape/3.33.1/dist/cytoscape.esm.min.mjs";

  private Pages() {}

  public static List<Route> routes() {
    return List.of(
        file("/", "explorer/index.html", "text/html; charset=utf-8"),
        Route.get(Call.IN_KEYSPACE + "/", Pages::explorerOfKeyspace).withoutToken(),
        file("/openapi.json", "openapi.json", "application/json"),
        file("/explorer/cytoscape.js", CYTOSCAPE, SCRIPT),
        explorer("style.css", "text/css; charset=utf-8"),
        explorer("icon.svg", "image/svg+xml"),
        explorer("app.js", SCRIPT),
        explorer("api.js", SCRIPT),
        explorer("cells.js", SCRIPT),
        explorer("results.js", SCRIPT),
        explorer("dom.js", SCRIPT),
        explorer("curate.js", SCRIPT),
        explorer("figures.js", SCRIPT),
        explorer("forms.js", SCRIPT),
        explorer("place.js", SCRIPT),
        explorer("scope.js", SCRIPT),
        explorer("scroll.js", SCRIPT),
        explorer("view.js", SCRIPT),
        explorer("table.js", SCRIPT),
        explorer("drawing.js", SCRIPT));
  }

  private static Reply explorerOfKeyspace(Call call) {
    return new Reply(
        HttpStatus.FOUND_302,
        Map.of("Location", "../../#keyspace=" + call.keyspace()),
        ByteBuffer.allocate(0));
  }

  private static Route explorer(String name, String type) {
    return file("/explorer/" + name, "explorer/" + name, type);
  }

  private static Route file(String path, String resource, String type) {
    Reply reply =
        Reply.of(
            type,
            out -> {
              try (InputStream in = Pages.class.getResourceAsStream(resource)) {
                requireNonNull(in, resource + " is missing from the class path").transferTo(out);
              }
            });
    return Route.get(path, call -> reply).withoutToken();
  }
}
