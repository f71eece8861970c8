package aval;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Makes one call to a student's Java code, and writes what came of it. The call is a method that aval has added to the
 * student's class. kinds/call/result.ts describes the result file.
 */
public final class AvalCall {
    private static final String MARK = "\036aval\036";
    private static final int MAX_DEPTH = 200;

    private AvalCall() {}

    /** While the class is initialised, this gives lines of "1", so that a static field that reads input gets a value. */
    private static final class Input extends FilterInputStream {
        private int madeUpBytes = 2000;

        Input(InputStream real) {
            super(real);
        }

        @Override
        public int read() throws IOException {
            return madeUpBytes == 0 ? in.read() : madeUpBytes-- % 2 == 0 ? '1' : '\n';
        }

        @Override
        public int read(byte[] bytes, int start, int length) throws IOException {
            if (madeUpBytes == 0) return in.read(bytes, start, length);
            int count = Math.min(length, 2 - madeUpBytes % 2);
            for (int at = 0; at < count; at++) bytes[start + at] = (byte) read();
            return count;
        }

        @Override
        public int available() throws IOException {
            return madeUpBytes == 0 ? in.available() : 0;
        }
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        PrintStream out = System.out;
        Input input = new Input(System.in);
        System.setIn(input);
        Class<?> owner = Class.forName(args[0]);
        Method call = owner.getDeclaredMethod(System.getenv("AVAL_CALL"));
        call.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(call.getModifiers())) {
            Constructor<?> constructor = owner.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        input.madeUpBytes = 0;
        mark(out);
        StringBuilder result = new StringBuilder();
        try {
            Object returned = call.invoke(instance);
            mark(out);
            write(result.append("{\"returned\":"), returned, new ArrayList<>());
        } catch (InvocationTargetException wrapper) {
            mark(out);
            describe(result.append("{\"raised\":"), wrapper.getCause());
        }
        Files.write(Paths.get("aval-result.json"), result.append('}').toString().getBytes(StandardCharsets.UTF_8));
        Runtime.getRuntime().halt(0);
    }

    private static void mark(PrintStream out) {
        System.out.flush();
        out.print(MARK);
        out.flush();
    }

    private static void describe(StringBuilder to, Throwable error) throws IllegalAccessException {
        System.err.print("Exception in thread \"main\" ");
        error.printStackTrace();
        List<String> names = new ArrayList<>();
        for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass()) names.add(type.getName());
        write(to.append("{\"names\":"), names, new ArrayList<>());
        quote(to.append(",\"message\":"), error.getMessage() == null ? "" : error.getMessage());
        to.append('}');
    }

    /** `around` has the values that contain this one. */
    private static void write(StringBuilder to, Object value, List<Object> around) throws IllegalAccessException {
        boolean isStandard = value == null || value.getClass().getName().startsWith("java.");
        if (value == null || value instanceof Boolean || (value instanceof Number && isStandard)) to.append(value);
        else if (value instanceof CharSequence || value instanceof Character) quote(to, value.toString());
        else if (value instanceof Enum) quote(to, ((Enum<?>) value).name());
        else if (value instanceof Optional) write(to, ((Optional<?>) value).orElse(null), around);
        else if (around.size() > MAX_DEPTH || contains(around, value)) to.append("{\"$other\":\"...\"}");
        else {
            around.add(value);
            writeParts(to, value, isStandard, around);
            around.remove(around.size() - 1);
        }
    }

    private static boolean contains(List<Object> values, Object value) {
        for (Object each : values) if (each == value) return true;
        return false;
    }

    private static void writeParts(StringBuilder to, Object value, boolean isStandard, List<Object> around)
            throws IllegalAccessException {
        if (value.getClass().isArray()) {
            to.append('[');
            for (int at = 0; at < Array.getLength(value); at++)
                write(to.append(at > 0 ? "," : ""), Array.get(value, at), around);
            to.append(']');
        } else if (value instanceof Map || value instanceof Set) {
            boolean isMap = value instanceof Map;
            Set<?> items = isMap ? ((Map<?, ?>) value).entrySet() : (Set<?>) value;
            write(to.append(isMap ? "{\"$map\":" : "{\"$set\":"), items.toArray(), around);
            to.append('}');
        } else if (value instanceof Collection) {
            write(to, ((Collection<?>) value).toArray(), around);
        } else if (value instanceof Map.Entry) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
            write(to, Arrays.asList(entry.getKey(), entry.getValue()), around);
        } else {
            writeObject(to, value, isStandard ? Object.class : value.getClass(), around);
        }
    }

    /** Writes the fields that `type` and its superclasses declare. Those of Java's own classes cannot be read. */
    private static void writeObject(StringBuilder to, Object value, Class<?> type, List<Object> around)
            throws IllegalAccessException {
        StringBuilder fields = new StringBuilder();
        for (; !type.getName().startsWith("java."); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
                field.setAccessible(true);
                quote(fields.append(fields.length() > 0 ? "," : ""), field.getName());
                write(fields.append(':'), field.get(value), around);
            }
        }
        quote(to.append(fields.length() > 0 ? "{\"$object\":" : "{\"$other\":"), value.getClass().getSimpleName());
        to.append(fields.length() > 0 ? ",\"fields\":{" + fields + "}}" : "}");
    }

    private static void quote(StringBuilder to, String text) {
        to.append('"');
        for (char each : text.toCharArray()) {
            boolean isPlain = each >= ' ' && each != '"' && each != '\\' && !Character.isSurrogate(each);
            if (isPlain) to.append(each);
            else to.append("\\u").append(Integer.toHexString(0x10000 + each).substring(1));
        }
        to.append('"');
    }
}
