import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeapTest {
    @Test
    void fourthYear() {
        assertTrue(Leap.isLeap(2024), "2024 is a leap year");
    }

    @ParameterizedTest
    @CsvSource({"1900, false", "2000, true"})
    void century(int year, boolean expected) {
        assertEquals(expected, Leap.isLeap(year));
    }
}
