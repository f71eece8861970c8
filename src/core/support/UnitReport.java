package aval;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** What the drivers for JUnit 4 and 5 share. core/kinds/unit/report.ts describes the request and the report. */
final class UnitReport {
    private static final int MAX_MESSAGE = 20000;
    private static final int MAX_FRAMES = 200;

    /** The name of the case to run. Empty for all of them. */
    final String wanted;
    private final String token;
    private final String[] classNames;
    private final List<String> events = new ArrayList<>();
    private boolean allPassed = true;

    /** Make it before any of the student's code runs. */
    UnitReport() throws IOException {
        Path request = Paths.get(".aval", "request");
        String[] lines = new String(Files.readAllBytes(request), StandardCharsets.UTF_8).split("\n", 3);
        Files.delete(request);
        token = lines[0];
        classNames = lines[1].split(" ");
        wanted = lines[2];
    }

    /** The classes of the test file. They are not initialised yet. */
    List<Class<?>> classes() throws ClassNotFoundException {
        List<Class<?>> classes = new ArrayList<>();
        for (String name : classNames) classes.add(Class.forName(name, false, UnitReport.class.getClassLoader()));
        return classes;
    }

    /** How the names of a class's cases start. Those of the file's main class start with their method. */
    String prefixOf(String className) {
        if (className.equals(classNames[0])) return "";
        boolean isNested = className.startsWith(classNames[0] + "$");
        int start = isNested ? classNames[0].length() + 1 : className.lastIndexOf('.') + 1;
        return className.substring(start).replace('$', '.') + ".";
    }

    void add(String name, String status, String message) {
        add(name, status, message, "");
    }

    void addError(String name, Throwable thrown, String label) {
        boolean isWrapped = thrown instanceof ExceptionInInitializerError && thrown.getCause() != null;
        Throwable error = isWrapped ? thrown.getCause() : thrown;
        List<String> frames = new ArrayList<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            boolean isLibrary = frame.getClassName().matches("(javax?|jdk|sun|junit|org\\.junit|aval)\\..*");
            if (!isLibrary && frame.getFileName() != null && frames.size() < MAX_FRAMES) {
                frames.add("{\"file\":" + quote(frame.getFileName()) + ",\"line\":" + frame.getLineNumber() + "}");
            }
        }
        String details = ",\"type\":" + quote(error.getClass().getName()) + ",\"label\":" + quote(label)
                + ",\"frames\":" + frames;
        add(name, error instanceof AssertionError ? "failed" : "error", error.getMessage(), details);
    }

    /** Ends the process, so that neither a thread nor a shutdown hook of the student's runs after the report. */
    synchronized void finish() throws IOException {
        String proof = allPassed && !events.isEmpty() ? token : "";
        String json = "{\"token\":" + quote(proof) + ",\"events\":" + events + "}";
        Files.write(Paths.get(".aval", "report"), json.getBytes(StandardCharsets.US_ASCII));
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }

    private synchronized void add(String name, String status, String message, String details) {
        allPassed &= status.equals("passed");
        events.add("{\"case\":" + (name == null ? "null" : quote(name)) + ",\"status\":" + quote(status)
                + ",\"message\":" + quote(message == null ? "" : message) + details + "}");
    }

    private static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char each : text.substring(0, Math.min(text.length(), MAX_MESSAGE)).toCharArray()) {
            if (each >= ' ' && each <= '~' && each != '"' && each != '\\') json.append(each);
            else json.append("\\u").append(Integer.toHexString(0x10000 + each).substring(1));
        }
        return json.append('"').toString();
    }
}
