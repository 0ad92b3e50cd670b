import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlin.jvm.JvmClassMappingKt;
import kotlin.jvm.functions.Function3;
import kotlin.reflect.KFunction;
import kotlin.reflect.KParameter;
import kotlin.reflect.full.KClasses;
import kotlinx.coroutines.BuildersKt;
import maestro.Maestro;
import maestro.MaestroException;
import maestro.orchestra.ApplyConfigurationCommand;
import maestro.orchestra.DefineVariablesCommand;
import maestro.orchestra.LaunchAppCommand;
import maestro.orchestra.MaestroCommand;
import maestro.orchestra.Orchestra;
import maestro.orchestra.debug.CommandOutcome;
import maestro.orchestra.debug.OrchestraListener;
import maestro.orchestra.util.Env;
import maestro.orchestra.yaml.YamlCommandReader;

/** Runs flows with Maestro's default timeouts and variables, and prints each command's result. */
final class FlowRunner {
  /** What Maestro's command calls its browser. */
  private static final String DEVICE_ID = "chromium";

  private final Maestro maestro;
  private final Options options;
  private final PrintStream out;
  private int started;

  FlowRunner(Maestro maestro, Options options, PrintStream out) {
    this.maestro = maestro;
    this.options = options;
    this.out = out;
  }

  Launcher.Result run(Path flow) {
    out.println("> Flow " + flow);
    long start = System.currentTimeMillis();
    Steps steps = new Steps();
    boolean passed = false;
    try {
      Env env = Env.INSTANCE;
      var variables = env.withDefaultEnvVars(env.withInjectedShellEnvVars(options.env), flow.toFile(), DEVICE_ID, null);
      var commands = env.withEnv(YamlCommandReader.INSTANCE.readCommands(flow), variables);
      Orchestra orchestra = orchestra(flow, steps);
      Orchestra.FlowResult result =
          BuildersKt.runBlocking(EmptyCoroutineContext.INSTANCE, (scope, next) -> orchestra.runFlow(commands, next));
      passed = result.getSuccess();
    } catch (Throwable error) {
      if (steps.error == null) steps.error = error;
    }
    long durationMs = System.currentTimeMillis() - start;
    String error = passed ? null : steps.error == null ? "Maestro gave no reason." : Launcher.messageOf(steps.error);
    out.printf("[%s] %s (%.1f s)%n", passed ? "Passed" : "Failed", flow.getFileName(), durationMs / 1000.0);
    if (!passed) out.println(error);
    boolean crashed = !passed && !(steps.error instanceof MaestroException);
    return new Launcher.Result(
        flow.toString(), passed, error, crashed, passed ? null : steps.failedCommand, durationMs, steps.commandsMs);
  }

  private Orchestra orchestra(Path flow, Steps steps) throws IOException {
    Function3<Integer, MaestroCommand, Throwable, Orchestra.ErrorResolution> fail =
        (index, command, error) -> Orchestra.ErrorResolution.FAIL;
    Map<String, Object> named = new HashMap<>(Map.of("maestro", maestro, "listeners", List.of(steps), "onCommandFailed", fail));
    if (options.debugOutput != null)
      named.put("artifactsDir", Files.createDirectories(options.debugOutput.resolve(++started + "-" + flow.getFileName())));
    // Java cannot leave out Kotlin's default arguments, and copying them would let ours drift from Maestro's.
    KFunction<Orchestra> constructor = KClasses.getPrimaryConstructor(JvmClassMappingKt.getKotlinClass(Orchestra.class));
    Map<KParameter, Object> arguments = new HashMap<>();
    for (KParameter parameter : constructor.getParameters())
      if (named.containsKey(parameter.getName())) arguments.put(parameter, named.get(parameter.getName()));
    return constructor.callBy(arguments);
  }

  /**
   * Chromium may drop the first call that meets a new page. Maestro survives that where it reads the tree, and crashes
   * where it asks for the window's size, which is what the next command does first.
   */
  private void awaitPage() {
    maestro.getDriver().contentDescriptor(false);
  }

  private final class Steps implements OrchestraListener {
    private final Map<MaestroCommand, Integer> depths = new IdentityHashMap<>();
    private final Map<MaestroCommand, List<String>> printed = new IdentityHashMap<>();
    final List<Long> commandsMs = new ArrayList<>();
    Throwable error;
    String failedCommand;

    @Override
    public void onCommandStart(MaestroCommand command, int sequenceNumber, int depth) {
      depths.put(command, depth);
    }

    @Override
    public void onCommandMetadataUpdate(MaestroCommand command, Orchestra.CommandMetadata metadata) {
      printed.put(command, metadata.getLogMessages());
    }

    @Override
    public void onCommandFinished(MaestroCommand command, CommandOutcome outcome, long startedAt, long finishedAt) {
      // A failure passes through each enclosing command, and the innermost is the one to name.
      if (outcome instanceof CommandOutcome.Failed failed && failed.getError() != error) {
        error = failed.getError();
        failedCommand = command.description();
      }
      if (command.asCommand() instanceof ApplyConfigurationCommand || command.asCommand() instanceof DefineVariablesCommand) return;
      if (command.asCommand() instanceof LaunchAppCommand && !(outcome instanceof CommandOutcome.Failed)) awaitPage();
      int depth = depths.getOrDefault(command, 0);
      if (depth == 0) commandsMs.add(finishedAt - startedAt);
      String indent = "  ".repeat(1 + depth);
      out.printf("%s%s... %s (%d ms)%n", indent, command.description(), outcome.toCommandStatus(), finishedAt - startedAt);
      for (String line : printed.getOrDefault(command, List.of())) out.println(indent + "  JsConsole: " + line);
    }
  }
}
