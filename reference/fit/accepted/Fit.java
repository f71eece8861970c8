import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringJoiner;

/** Keeps each row as bits, so that one AND tests a whole row of the piece against the board. */
public class Fit {
    private static final class Grid {
        final int[] rows;
        int width;

        Grid(int height) {
            rows = new int[height];
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        Grid board = read(in);
        Grid piece = read(in);
        StringJoiner counts = new StringJoiner(",");
        for (int turn = 0; turn < 4; turn++) {
            counts.add(Integer.toString(countFits(board, piece)));
            piece = turnClockwise(piece);
        }
        System.out.println(counts);
    }

    /** Column c of a row is its bit c. */
    private static Grid read(BufferedReader in) throws IOException {
        Grid grid = new Grid(Integer.parseInt(in.readLine().trim()));
        for (int row = 0; row < grid.rows.length; row++) {
            String[] cells = in.readLine().trim().split(" ");
            grid.width = cells.length;
            for (int column = 0; column < cells.length; column++) {
                if (cells[column].equals("X")) grid.rows[row] |= 1 << column;
            }
        }
        return grid;
    }

    private static Grid turnClockwise(Grid piece) {
        Grid turned = new Grid(piece.width);
        turned.width = piece.rows.length;
        for (int row = 0; row < piece.rows.length; row++) {
            for (int column = 0; column < piece.width; column++) {
                turned.rows[column] |= (piece.rows[row] >> column & 1) << (turned.width - 1 - row);
            }
        }
        return turned;
    }

    private static int countFits(Grid board, Grid piece) {
        int count = 0;
        for (int top = 0; top + piece.rows.length <= board.rows.length; top++) {
            for (int left = 0; left + piece.width <= board.width; left++) {
                int overlap = 0;
                for (int row = 0; row < piece.rows.length; row++) {
                    overlap |= board.rows[top + row] & (piece.rows[row] << left);
                }
                if (overlap == 0) count++;
            }
        }
        return count;
    }
}
