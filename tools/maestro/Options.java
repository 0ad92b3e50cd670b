import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The command line. Options that Maestro's command has keep their names and their meaning. */
final class Options {
  static final class WrongUsage extends RuntimeException {
    WrongUsage(String message) {
      super(message);
    }
  }

  String verb;
  boolean headless;
  String screenSize;
  Path debugOutput;
  Path results;
  final Map<String, String> env = new LinkedHashMap<>();
  final List<String> includeTags = new ArrayList<>();
  final List<String> excludeTags = new ArrayList<>();
  final List<Path> files = new ArrayList<>();

  static Options parse(String[] args) {
    Deque<String> rest = new ArrayDeque<>(List.of(args));
    Options options = new Options();
    options.verb = rest.isEmpty() ? "" : rest.pop();
    if (options.verb.equals("-v")) options.verb = "--version";
    if (options.verb.equals("--version")) return options;
    if (!List.of("test", "hierarchy", "check-syntax").contains(options.verb))
      throw new WrongUsage("Unknown command: \"" + options.verb + "\"");
    while (!rest.isEmpty()) options.take(rest.pop(), rest);
    if (options.files.isEmpty()) throw new WrongUsage("No flow was given.");
    return options;
  }

  private void take(String argument, Deque<String> rest) {
    if (!argument.startsWith("-")) {
      files.add(Path.of(argument).toAbsolutePath());
      return;
    }
    if (argument.equals("--headless")) {
      headless = true;
      return;
    }
    // Nothing here prints colours.
    if (argument.equals("--no-ansi")) return;
    String[] parts = argument.split("=", 2);
    String value = parts.length == 2 ? parts[1] : rest.poll();
    switch (parts[0]) {
      case "--screen-size" -> screenSize = checked(parts[0], value, "\\d+x\\d+", "WIDTHxHEIGHT");
      case "-e", "--env" -> {
        String[] pair = checked(parts[0], value, "(?s)[^=]+=.*", "NAME=VALUE").split("=", 2);
        env.put(pair[0], pair[1]);
      }
      case "--include-tags" -> includeTags.addAll(List.of(checked(parts[0], value, ".+", "tags").split(",")));
      case "--exclude-tags" -> excludeTags.addAll(List.of(checked(parts[0], value, ".+", "tags").split(",")));
      case "--debug-output" -> debugOutput = Path.of(checked(parts[0], value, ".+", "a folder"));
      case "--results" -> results = Path.of(checked(parts[0], value, ".+", "a file"));
      default -> throw new WrongUsage("Unknown option: " + parts[0]);
    }
  }

  private static String checked(String option, String value, String pattern, String expected) {
    if (value == null || !value.matches(pattern)) throw new WrongUsage(option + " takes " + expected + ".");
    return value;
  }
}
