import java.io.File;
import java.util.Map;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.tasks.Exec;
import org.gradle.api.tasks.SourceSetContainer;

/** Stands in for Kotlin's Gradle plugin, which is only in a Maven repository. It runs kotlinc. */
public class KotlinPlugin implements Plugin<Project> {
    public static class Options {
        String explicitApi = "disable";

        public void explicitApi() {
            explicitApi = "strict";
        }

        public void jvmToolchain(int version) {}
    }

    @Override
    public void apply(Project project) {
        project.getPluginManager().apply("java");
        var options = project.getExtensions().create("kotlin", Options.class);
        var main = project.getExtensions().getByType(SourceSetContainer.class).getByName("main");
        File classes = project.file("build/kotlin");
        var compile = project.getTasks().register("compileKotlin", Exec.class, task -> task.commandLine(
            "kotlinc", "-J-Xmx2g", "-Werror", "-Xexplicit-api=" + options.explicitApi,
            "-module-name", project.getName(),
            "-cp", main.getCompileClasspath().getAsPath(), "src/main/kotlin", "-d", classes
        ));
        main.getOutput().dir(Map.of("builtBy", compile), classes);
    }
}
