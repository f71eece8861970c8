package aval;

import java.io.IOException;
import java.lang.reflect.Modifier;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runners.model.TestClass;

/** Runs one case of a JUnit 4 file, or all of them. */
public final class RunJUnit4 extends RunListener {
    private final UnitReport report;

    private RunJUnit4(UnitReport report) {
        this.report = report;
    }

    public static void main(String[] arguments) throws IOException {
        JUnitCore core = new JUnitCore();
        UnitReport report = new UnitReport();
        RunJUnit4 recorder = new RunJUnit4(report);
        core.addListener(recorder);
        try {
            for (Class<?> each : report.classes()) {
                if (!hasTests(each)) continue;
                Request request = Request.aClass(each);
                Filter filter = recorder.new WantedCase();
                if (filter.shouldRun(request.getRunner().getDescription())) core.run(request.filterWith(filter));
            }
        } catch (Throwable error) {
            report.addError(null, error, "");
        }
        report.finish();
    }

    private static boolean hasTests(Class<?> type) {
        if (type.isMemberClass() || Modifier.isAbstract(type.getModifiers())) return false;
        return type.isAnnotationPresent(RunWith.class) || junit.framework.TestCase.class.isAssignableFrom(type)
                || type.getConstructors().length == 1 && !new TestClass(type).getAnnotatedMethods(Test.class).isEmpty();
    }

    /** JUnit calls this after a failure too. The failure has then been recorded, and it decides. */
    @Override
    public void testFinished(Description test) {
        report.add(nameOf(test), "passed", "");
    }

    @Override
    public void testFailure(Failure failure) {
        report.addError(nameOf(failure.getDescription()), failure.getException(), "");
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        report.add(nameOf(failure.getDescription()), "skipped", failure.getMessage());
    }

    @Override
    public void testIgnored(Description test) {
        report.add(nameOf(test), "skipped", "");
    }

    /** Null for a class, and for the stand-in that JUnit reports when it cannot run a class. */
    private String nameOf(Description test) {
        String method = test.getMethodName();
        if (method == null || method.equals("initializationError")) return null;
        return report.prefixOf(test.getClassName()) + method;
    }

    private final class WantedCase extends Filter {
        @Override
        public boolean shouldRun(Description test) {
            if (test.isSuite()) return test.getChildren().stream().anyMatch(this::shouldRun);
            return report.wanted.isEmpty() || nameOf(test) == null || report.wanted.equals(nameOf(test));
        }

        @Override
        public String describe() {
            return report.wanted;
        }
    }
}
