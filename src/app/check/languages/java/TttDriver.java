import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;
import java.util.StringJoiner;

/** Calls a Java solution. Arguments: what it takes, what it gives, the class and the method. */
final class TttDriver {
    private static final int OFFSET = 16, STEPPED = 1, DRY = 2, OUT_OF_MEMORY = 251;
    private static final Map<String, Class<?>> RESULT_TYPES =
            Map.of("text", String.class, "integer", Integer.class, "boolean", Boolean.class, "text_or_error", Enum.class);

    /** The function's last result. */
    private static Object last;

    private final StringBuilder batch = new StringBuilder();
    private final Writer answers = new OutputStreamWriter(new FileOutputStream("/dev/fd/4"), "UTF-8");
    private final boolean isObject, takesTexts;
    private final Class<?> resultType;
    /** The solution, and what a dry call invokes in its place. */
    private final Method method, skip;
    /** Null where the method is static and no object is needed. */
    private final Maker maker;

    private TttDriver(String takes, String gives, Class<?> type, String name) throws Exception {
        isObject = takes.equals("object");
        takesTexts = takes.equals("texts");
        resultType = RESULT_TYPES.get(gives);
        method = isObject
                ? type.getDeclaredMethod(name, int.class, int.class, int.class)
                : type.getDeclaredMethod(name, takesTexts ? String[].class : int[][].class);
        method.setAccessible(true);
        skip = isObject
                ? TttDriver.class.getDeclaredMethod("skip", int.class, int.class, int.class)
                : TttDriver.class.getDeclaredMethod("skip", Object.class);
        skip.setAccessible(true);
        maker = isObject ? new Maker(type, int.class)
                : Modifier.isStatic(method.getModifiers()) ? null : new Maker(type);
        batch.append(signatureFaults());
    }

    /** Words for what would stop the site's own code from calling the method. */
    private String signatureFaults() {
        Class<?> declared = method.getReturnType();
        StringJoiner faults = new StringJoiner(" ");
        if (Modifier.isPrivate(method.getModifiers())) {
            faults.add("private");
        }
        // The constructor that a private class gets by default is private too.
        if (maker != null && Modifier.isPrivate(maker.constructor.getModifiers())
                && !Modifier.isPrivate(method.getDeclaringClass().getModifiers())) {
            faults.add("private_constructor");
        }
        if (resultType != Enum.class && declared != resultType && declared.isAssignableFrom(resultType)) {
            faults.add("wide_result");
        }
        return faults.toString();
    }

    public static void main(String[] arguments) throws Exception {
        try {
            new TttDriver(arguments[0], arguments[1], Class.forName(arguments[2]), arguments[3]).serve();
        } catch (Throwable thrown) {
            Throwable error = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            try {
                error.setStackTrace(Arrays.stream(error.getStackTrace())
                        .filter(frame -> !frame.getClassName().matches("TttDriver.*|.*\\.reflect\\..*"))
                        .limit(20)
                        .toArray(StackTraceElement[]::new));
                System.out.flush();
                error.printStackTrace();
            } finally {
                // There may be no memory left to print with.
                Runtime.getRuntime().halt(error instanceof OutOfMemoryError ? OUT_OF_MEMORY : 1);
            }
        }
    }

    private void serve() throws Exception {
        BufferedReader calls = new BufferedReader(new InputStreamReader(new FileInputStream("/dev/fd/3"), "ISO-8859-1"));
        for (String line = ""; line != null; line = calls.readLine()) {
            if (line.isEmpty()) {
                System.out.flush();
                send('\n');
            } else {
                String answer = isObject ? callMethod(line) : callFunction(line);
                batch.append(answer).append('\n');
            }
        }
    }

    private static int[][] numbers(String line) {
        int[][] rows = new int[(line.length() - 2) / (line.charAt(1) - OFFSET)][];
        for (int row = 0, at = 2; row < rows.length; row++) {
            rows[row] = new int[line.charAt(1) - OFFSET];
            for (int column = 0; column < rows[row].length; column++) {
                rows[row][column] = line.charAt(at++) - OFFSET;
            }
        }
        return rows;
    }

    /** A result of the wrong type names its type, so that it cannot pass for right. */
    private String spelled(Object result) {
        String text = (result instanceof Enum ? ((Enum<?>) result).name() : String.valueOf(result)).replace("\n", "\\n");
        return result == null || resultType.isInstance(result) ? text : text + " (" + result.getClass().getSimpleName() + ")";
    }

    private Method called(String line) {
        return line.charAt(0) - OFFSET == DRY ? skip : method;
    }

    static Object skip(Object argument) {
        return last;
    }

    static int skip(int a, int b, int c) {
        return 0;
    }

    private String callFunction(String line) throws Exception {
        Object argument = takesTexts ? line.substring(1).split("\t") : numbers(line);
        Object owner = maker == null ? null : maker.make();
        try {
            last = called(line).invoke(owner, argument);
            return spelled(last);
        } catch (InvocationTargetException thrown) {
            if (resultType != Enum.class || !(thrown.getCause() instanceof IllegalArgumentException)) {
                throw thrown;
            }
            return ("error: " + thrown.getCause().getMessage()).replace("\n", "\\n");
        }
    }

    private String callMethod(String line) throws Exception {
        int pace = line.charAt(0) - OFFSET;
        Object object = maker.make(line.charAt(1) - OFFSET);
        for (int i = 2; i < line.length(); i += 3) {
            Object[] arguments = {line.charAt(i) - OFFSET, line.charAt(i + 1) - OFFSET, line.charAt(i + 2) - OFFSET};
            Object result = called(line).invoke(object, arguments);
            if (!Integer.valueOf(0).equals(result)) {
                return spelled(result);
            } else if (pace == STEPPED) {
                send('.');
            } else {
                batch.append('.');
            }
        }
        return "";
    }

    private void send(char last) throws Exception {
        answers.append(batch.append(last)).flush();
        batch.setLength(0);
    }

    /** Makes objects of a class, and for an inner class the outer object too. */
    private static final class Maker {
        private final Maker outer;
        private final Constructor<?> constructor;

        Maker(Class<?> type, Class<?>... parameters) throws Exception {
            boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
            outer = isInner ? new Maker(type.getDeclaringClass()) : null;
            constructor = type.getDeclaredConstructor(
                    isInner ? prepend(type.getDeclaringClass(), parameters) : parameters);
            constructor.setAccessible(true);
        }

        Object make(Object... arguments) throws Exception {
            return constructor.newInstance(outer == null ? arguments : prepend(outer.make(), arguments));
        }

        private static <T> T[] prepend(T first, T[] rest) {
            T[] all = Arrays.copyOf(rest, rest.length + 1);
            System.arraycopy(rest, 0, all, 1, rest.length);
            all[0] = first;
            return all;
        }
    }
}
