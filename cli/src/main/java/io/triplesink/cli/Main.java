package io.triplesink.cli;

import io.triplesink.cli.http.ServeCommand;
import io.triplesink.cli.kafka.DeadLettersCommand;
import io.triplesink.cli.kafka.PublishCommand;
import io.triplesink.cli.kafka.StatusCommand;
import io.triplesink.cli.kafka.TakeOverCommand;
import io.triplesink.cli.local.DemoCommand;
import io.triplesink.cli.local.DevCommand;
import io.triplesink.cli.store.CollectionsCommand;
import io.triplesink.cli.store.DeleteCommand;
import io.triplesink.cli.store.ExportCommand;
import io.triplesink.cli.store.IndexCommand;
import io.triplesink.cli.store.LoadCommand;
import io.triplesink.cli.store.MigrateCommand;
import io.triplesink.cli.store.QueryCommand;
import io.triplesink.cli.store.RetrieveCommand;
import io.triplesink.cli.store.SearchCommand;
import io.triplesink.cli.store.SourcesCommand;
import io.triplesink.cli.store.StatsCommand;
import io.triplesink.cli.store.VerifyCommand;
import io.triplesink.cli.terminal.Failure;
import io.triplesink.cli.terminal.Terminal;
import io.triplesink.graph.model.GraphException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/**
 * Parses the arguments, runs a command, and turns what it throws into one line and an exit code.
 */
@Command(
    name = "triplesink",
    description = "Streams a knowledge graph from Kafka into Cassandra, and reads it back.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    synopsisSubcommandLabel = "COMMAND")
public final class Main {
  private static final int FAILED = 1;
  private static final int USAGE = 2;
  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          DevCommand.class,
          PublishCommand.class,
          StatusCommand.class,
          DeadLettersCommand.class,
          TakeOverCommand.class,
          LoadCommand.class,
          ExportCommand.class,
          QueryCommand.class,
          SearchCommand.class,
          RetrieveCommand.class,
          IndexCommand.class,
          CollectionsCommand.class,
          SourcesCommand.class,
          StatsCommand.class,
          DeleteCommand.class,
          VerifyCommand.class,
          MigrateCommand.class,
          ServeCommand.class,
          CommandLine.HelpCommand.class);

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"triplesink " + Main.class.getPackage().getImplementationVersion()};
    }
  }

  private Main() {}

  /** Exits with 0 (done), 1 (failed, or differences found) or 2 (wrong usage). */
  public static void main(String[] args) {
    Terminal.attach(
        new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err));
    // Reading the options of every command would take a sixth of a query's time.
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(command -> command != CommandLine.HelpCommand.class && args.length > 0)
            .filter(command -> command.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    System.exit(commandLine(named.isEmpty() ? COMMANDS : named).execute(args));
  }

  /** The commands, for one execution. */
  public static CommandLine commandLine() {
    return commandLine(COMMANDS);
  }

  private static CommandLine commandLine(List<Class<?>> commands) {
    CommandLine line = new CommandLine(new Main());
    commands.forEach(line::addSubcommand);
    return line.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((e, arguments) -> misused(e))
        .setExecutionExceptionHandler(Main::failed);
  }

  private static int misused(ParameterException e) {
    CommandLine command = e.getCommandLine();
    if (!command.getSubcommands().isEmpty() && command.getUnmatchedArguments().isEmpty()) {
      command.usage(command.getErr());
    } else {
      Terminal.say(
          "triplesink: %s. See: %s --help",
          e.getMessage(), command.getCommandSpec().qualifiedName());
    }
    return USAGE;
  }

  /** Anything not listed here is a fault of ours, and keeps its stack trace. */
  private static int failed(Exception e, CommandLine command, ParseResult parsed) throws Exception {
    boolean usage = e instanceof IllegalArgumentException;
    if (!usage && !(e instanceof Failure || e instanceof GraphException)) {
      throw e;
    }
    Terminal.say("triplesink: %s", e.getMessage());
    return usage ? USAGE : FAILED;
  }
}
