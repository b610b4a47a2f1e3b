import java.util.Scanner;

class Game {
    Game(int rows, int cols, int k) {
    }

    /** Makes the next move. Returns false to refuse it. */
    boolean play(int row, int col) {
        return true;
    }

    /** Takes back the last move. Returns false if there is none. */
    boolean undo() {
        return true;
    }

    /** One of A, B, Draw and Pending. */
    String verdict() {
        return "Pending";
    }
}

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Game game = null;
        while (in.hasNext()) {
            String command = in.next();
            if (command.equals("new")) {
                game = new Game(in.nextInt(), in.nextInt(), in.nextInt());
                System.out.println("ok");
            } else {
                boolean isDone = command.equals("move") ? game.play(in.nextInt(), in.nextInt()) : game.undo();
                System.out.println(isDone ? game.verdict() : "refused");
            }
        }
    }
}
