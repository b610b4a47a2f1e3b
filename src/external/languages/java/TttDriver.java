import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Puts games to a Java solution. Arguments: the problem, the class and the method. */
final class TttDriver {
    private static final int OFFSET = 16;

    private final StringBuilder batch = new StringBuilder();
    private final Writer answers = new OutputStreamWriter(new FileOutputStream("/dev/fd/4"), "UTF-8");
    private final boolean isDesign;
    private final Method method;
    /** Null where the method is static and no object is needed. */
    private final Maker maker;

    private TttDriver(String problem, Class<?> type, String name) throws Exception {
        isDesign = problem.equals("348");
        method = isDesign
                ? type.getDeclaredMethod(name, int.class, int.class, int.class)
                : type.getDeclaredMethod(name, int[][].class);
        method.setAccessible(true);
        maker = isDesign ? new Maker(type, int.class)
                : Modifier.isStatic(method.getModifiers()) ? null : new Maker(type);
    }

    public static void main(String[] arguments) throws Exception {
        try {
            new TttDriver(arguments[0], Class.forName(arguments[1]), arguments[2]).serve();
        } catch (Throwable thrown) {
            Throwable error = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            error.setStackTrace(Arrays.stream(error.getStackTrace())
                    .filter(frame -> !frame.getClassName().matches("TttDriver.*|.*\\.reflect\\..*"))
                    .limit(20)
                    .toArray(StackTraceElement[]::new));
            System.out.flush();
            error.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private void serve() throws Exception {
        BufferedReader games = new BufferedReader(new FileReader("/dev/fd/3"));
        for (String line = ""; line != null; line = games.readLine()) {
            if (line.isEmpty()) {
                System.out.flush();
                send('\n');
            } else {
                String answer = isDesign ? design(line) : findWinner(line);
                batch.append(answer).append('\n');
            }
        }
    }

    private String findWinner(String line) throws Exception {
        int[][] moves = new int[line.length()][];
        for (int i = 0; i < moves.length; i++) {
            int cell = line.charAt(i) - OFFSET;
            moves[i] = new int[] {cell / 3, cell % 3};
        }
        Object result = method.invoke(maker == null ? null : maker.make(), (Object) moves);
        return String.valueOf(result).replace("\n", "\\n");
    }

    private String design(String line) throws Exception {
        Object board = maker.make(line.charAt(0) - OFFSET);
        int player = line.charAt(1) - OFFSET;
        boolean step = line.charAt(2) > OFFSET;
        for (int i = 3; i < line.length(); i += 2, player = 3 - player) {
            Object result = method.invoke(board, line.charAt(i) - OFFSET, line.charAt(i + 1) - OFFSET, player);
            if (!Integer.valueOf(0).equals(result)) {
                return String.valueOf(result);
            } else if (step) {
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
