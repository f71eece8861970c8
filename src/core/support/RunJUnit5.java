package aval;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs one case of a JUnit 5 file, or all of them. A case that is made while the tests run is named METHOD[NUMBER]. */
public final class RunJUnit5 implements TestExecutionListener {
    private final UnitReport report;

    private RunJUnit5(UnitReport report) {
        this.report = report;
    }

    public static void main(String[] arguments) throws IOException {
        Launcher launcher = LauncherFactory.create();
        UnitReport report = new UnitReport();
        RunJUnit5 recorder = new RunJUnit5(report);
        try {
            List<DiscoverySelector> selectors = new ArrayList<>();
            for (Class<?> each : report.classes()) selectors.add(DiscoverySelectors.selectClass(each));
            if (!report.wanted.isEmpty()) selectors = recorder.selectWanted(launcher.discover(requestFor(selectors)));
            launcher.execute(requestFor(selectors), recorder);
        } catch (Throwable error) {
            report.addError(null, error, "");
        }
        report.finish();
    }

    private static LauncherDiscoveryRequest requestFor(List<DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request().selectors(selectors)
                .filters(EngineFilter.includeEngines("junit-jupiter")).build();
    }

    private List<DiscoverySelector> selectWanted(TestPlan plan) {
        String[] parts = report.wanted.replace("]", "").split("\\[");
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (TestIdentifier root : plan.getRoots()) {
            for (TestIdentifier test : plan.getDescendants(root)) {
                if (!nameOf(test).equals(parts[0])) continue;
                UniqueId id = UniqueId.parse(test.getUniqueId());
                boolean isTemplate = test.getUniqueId().contains("[test-template:");
                for (int at = 1; at < parts.length; at++) {
                    String dynamic = at == parts.length - 1 ? "dynamic-test" : "dynamic-container";
                    id = id.append(isTemplate ? "test-template-invocation" : dynamic, "#" + parts[at]);
                }
                selectors.add(DiscoverySelectors.selectUniqueId(id));
            }
        }
        return selectors;
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        report.add(nameOf(test), "skipped", reason);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String name = nameOf(test);
        Throwable error = result.getThrowable().orElse(new Error("JUnit gives no cause"));
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            report.add(name, "skipped", error.getMessage());
        } else if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            // A display name that is not the default gives the arguments, or the author's own words.
            String label = test.isTest() && !test.getDisplayName().endsWith("()") ? test.getDisplayName() : "";
            report.addError(test.isTest() ? name : null, error, label);
        } else if (test.isTest()) {
            report.add(name, "passed", "");
        }
    }

    private String nameOf(TestIdentifier test) {
        StringBuilder name = new StringBuilder();
        for (UniqueId.Segment segment : UniqueId.parse(test.getUniqueId()).getSegments()) {
            String value = segment.getValue();
            if (segment.getType().equals("class")) name.append(report.prefixOf(value));
            else if (segment.getType().equals("nested-class")) name.append(value).append('.');
            else if (value.startsWith("#")) name.append('[').append(value.substring(1)).append(']');
            else if (value.contains("(")) name.append(value, 0, value.indexOf('('));
        }
        return name.toString();
    }
}
