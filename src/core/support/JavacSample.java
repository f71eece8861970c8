import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Uses the common features of Java. The classes that javac loads to compile it go into javac's class-data archive. */
final class JavacSample {
    private enum Size { SHORT, LONG }

    private interface Measured<T> {
        T size();
    }

    private static final class Word implements Measured<Size> {
        private final String text;

        Word(String text) {
            this.text = text;
        }

        @Override
        public Size size() {
            return text.length() < 5 ? Size.SHORT : Size.LONG;
        }
    }

    private JavacSample() {}

    public static void main(String[] args) {
        List<Word> words = new ArrayList<>();
        try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in))) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                words.add(new Word(line));
            }
        } catch (IOException error) {
            throw new IllegalStateException(error);
        }
        double[] total = {0.0};
        Map<String, Integer> counts = new TreeMap<>();
        for (Word word : words) {
            switch (word.size()) {
                case SHORT:
                    counts.merge(word.text, 1, Integer::sum);
                    break;
                default:
                    total[0] += 1;
            }
        }
        counts.forEach((text, count) -> System.out.printf("%s%n", text + ": " + count / total[0]));
    }
}
