import com.sun.source.util.JavacTask;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Prints each of the given files that javac parses without an error. */
class Accepted {
  public static void main(String[] paths) throws Exception {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, java.nio.charset.StandardCharsets.UTF_8);
    for (String path : paths) {
      var found = new DiagnosticCollector<JavaFileObject>();
      var options = List.of("-proc:none");
      ((JavacTask) compiler.getTask(null, files, found, options, null, files.getJavaFileObjects(path)))
          .parse();
      if (found.getDiagnostics().stream().noneMatch(x -> x.getKind() == Diagnostic.Kind.ERROR)) {
        System.out.println(path);
      }
    }
  }
}
