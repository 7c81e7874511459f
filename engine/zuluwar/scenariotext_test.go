package zuluwar

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func saved(t *testing.T, text string, as encoding.Encoding) []byte {
	t.Helper()
	file, err := as.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestScenariosSavedOnWindows(t *testing.T) {
	plain := strings.NewReplacer("Hlobane", "Hlobané", "Rorke's", "Rorke’s").Replace(string(scenario1879))
	quoted := func(left, right string) (text string) {
		for i, part := range strings.Split(plain, `"`) {
			text += []string{"", left}[i%2] + part + []string{"", right}[i%2]
		}
		return text
	}
	for _, as := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for habit, text := range []string{plain, quoted("“", "”"), quoted("‘", "’"), strings.ReplaceAll(plain, " = ", "\u00a0= ")} {
			text = strings.ReplaceAll(text, "\n", "\r\n")
			sc, err := parseScenario(saved(t, text, as))
			if err != nil {
				t.Fatalf("%v, habit %d: %v", as, habit, err)
			}
			same(t, "places", strings.Join(sc.placeNames.All(), ", "),
				"Ulundi, Rorke’s Drift, Middle Drift, Lower Drift, Utrecht, Hlobané, Isandlwana, Eshowe")
			_, err = parseScenario(saved(t, strings.Replace(text, "15         # printed", "0", 1), as))
			if err == nil || !strings.HasPrefix(err.Error(), "line 10: turns") {
				t.Errorf("%v, habit %d: a mistake gave %v", as, habit, err)
			}
		}
	}
}

func TestCurlyQuotesInsideATitleStay(t *testing.T) {
	sc, err := parseScenario([]byte("\ufeff" + strings.Replace(string(scenario1879), "The invasion", "The “invasion”", 1)))
	if err != nil || !strings.Contains(sc.Name, "“invasion”") {
		t.Errorf("got %+v, %v", sc, err)
	}
}

func TestAScenarioThatIsNotPlainText(t *testing.T) {
	for _, file := range [][]byte{
		saved(t, string(scenario1879), utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
		saved(t, string(scenario1879), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		saved(t, string(scenario1879), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		saved(t, `name = "Hlobané"`, charmap.Windows1252),
		[]byte("PK\x03\x04\x14\x00"),
	} {
		if _, err := parseScenario(file); err == nil || !strings.Contains(err.Error(), "save it as plain text") {
			t.Errorf("%.10q: got %v", file, err)
		}
	}
}

func TestRichTextIsRefusedAtItsFirstLine(t *testing.T) {
	if _, err := parseScenario([]byte(`{\rtf1\ansi name`)); err == nil || !strings.HasPrefix(err.Error(), "line 1: ") {
		t.Errorf("got %v", err)
	}
}
