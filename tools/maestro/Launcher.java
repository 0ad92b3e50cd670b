import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import maestro.Maestro;
import maestro.TreeNode;
import maestro.ViewHierarchyKt;
import maestro.orchestra.error.ValidationError;
import maestro.orchestra.workspace.WorkspaceExecutionPlanner;
import maestro.orchestra.yaml.YamlCommandReader;

/** Stands in for Maestro's command line. The reader, the interpreter and the web driver are Maestro's own. */
public final class Launcher {
  private static final String USAGE =
      """
      Usage: npm run maestro -- --version
                                test [OPTIONS] FLOW_OR_FOLDER...
                                hierarchy [OPTIONS] FLOW
                                check-syntax [--results FILE] FILE...
      Options: --headless, --screen-size WxH, -e NAME=VALUE, --include-tags A,B, --exclude-tags A,B,
               --debug-output FOLDER, --results FILE""";
  private static final int WRONG_USAGE = 2;
  private static final ObjectMapper JSON = new ObjectMapper().setSerializationInclusion(JsonInclude.Include.NON_EMPTY);

  /** What `--results` holds for each file. */
  record Result(String file, boolean passed, String error, boolean crashed, String failedCommand, long durationMs, List<Long> commandsMs) {}

  public static void main(String[] args) {
    int code;
    try {
      code = run(Options.parse(args));
    } catch (Options.WrongUsage error) {
      System.err.println(error.getMessage() + "\n" + USAGE);
      code = WRONG_USAGE;
    } catch (Throwable error) {
      System.err.println(messageOf(error));
      code = 1;
    }
    // Selenium and Ktor leave threads behind.
    System.exit(code);
  }

  static String messageOf(Throwable error) {
    if (error instanceof ValidationError invalid && invalid.getDetail() != null)
      return invalid.getMessage() + "\n" + invalid.getDetail();
    return error.getMessage() == null ? error.toString() : error.getMessage();
  }

  private static int run(Options options) throws IOException {
    if (options.verb.equals("--version")) {
      System.out.println(System.getProperty("maestro.version"));
      return 0;
    }
    List<Result> results = options.verb.equals("check-syntax") ? checkSyntax(options.files) : test(options);
    if (options.results != null) JSON.writeValue(options.results.toFile(), results);
    return results.stream().allMatch(Result::passed) ? 0 : 1;
  }

  /** Reads each file as `test` does before it starts, with its sub-flows. */
  private static List<Result> checkSyntax(List<Path> files) {
    List<Result> results = new ArrayList<>();
    for (Path file : files) {
      String error = null;
      try {
        YamlCommandReader.INSTANCE.readCommands(file);
      } catch (Throwable thrown) {
        error = messageOf(thrown);
      }
      System.out.println(error == null ? "OK " + file : "INVALID " + file + "\n" + error.indent(2).stripTrailing());
      results.add(new Result(file.toString(), error == null, error, false, null, 0, List.of()));
    }
    return results;
  }

  /** As in Maestro's command, all flows share one browser, and those of `executionOrder` go first. */
  private static List<Result> test(Options options) throws IOException {
    var plan =
        WorkspaceExecutionPlanner.INSTANCE.plan(
            new LinkedHashSet<>(options.files), options.includeTags, options.excludeTags, null);
    List<Path> all = new ArrayList<>(plan.getSequence().getFlows());
    all.addAll(plan.getFlowsToRun());
    if (all.stream().allMatch(flow -> YamlCommandReader.INSTANCE.readConfig(flow).getUrl() == null))
      throw new IllegalArgumentException("No flow has a \"url:\" header, and this launcher drives only the web.");

    boolean showsPage = options.verb.equals("hierarchy");
    List<Result> results = new ArrayList<>();
    try (Maestro maestro = Maestro.Companion.web(false, options.headless, options.screenSize)) {
      FlowRunner runner = new FlowRunner(maestro, options, showsPage ? System.err : System.out);
      for (Path flow : plan.getSequence().getFlows()) {
        Result result = runner.run(flow);
        results.add(result);
        if (!result.passed() && !Boolean.TRUE.equals(plan.getSequence().getContinueOnFailure())) break;
      }
      for (Path flow : plan.getFlowsToRun()) results.add(runner.run(flow));
      if (showsPage) System.out.println(JSON.writerWithDefaultPrettyPrinter().writeValueAsString(pageOf(maestro)));
    }
    return results;
  }

  /** The tree that selectors search. Java cannot call Maestro's `viewHierarchy`, whose compiled name has a hyphen. */
  private static TreeNode pageOf(Maestro maestro) {
    var size = maestro.getDriver().deviceInfo();
    TreeNode root = maestro.getDriver().contentDescriptor(false);
    TreeNode visible = ViewHierarchyKt.filterOutOfBounds(root, size.getWidthGrid(), size.getHeightGrid());
    return visible == null ? root : visible;
  }
}
