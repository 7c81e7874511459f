package console

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"
)

func piped(t *testing.T, text string) *Console {
	t.Helper()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	_, err = w.WriteString(text)
	err = errors.Join(err, w.Close())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return New(t.Context(), r, io.Discard)
}

func TestAnswersPipedFromWindows(t *testing.T) {
	for _, text := range []string{"é\n\nb", "\ufeffé\r\n\r\n b \r\n", "\xff\xfe\xe9\x00\r\x00\n\x00\r\x00\n\x00b\x00"} {
		c := piped(t, text)
		for _, want := range []string{"é", "usual", "b", "usual"} {
			if got, err := c.Ask(Question{Default: "usual", Hidden: want == "b"}); got != want || err != nil {
				t.Errorf("%q: got %q, %v, want %q", text, got, err, want)
			}
		}
		if _, err := c.Ask(Question{}); err == nil {
			t.Errorf("%q: a missing answer was taken", text)
		}
	}
}

func TestAnAnswerInAnOldEncodingIsRefused(t *testing.T) {
	if got, err := piped(t, "\xe9\r\n").Ask(Question{Text: "Name"}); err == nil || !strings.Contains(err.Error(), "not UTF-8") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestWrapDisarmsAndIndents(t *testing.T) {
	got := Wrap("ok  ", "a\x1b[2Jb\r\n"+strings.Repeat("word ", 15))
	if want := "ok  a [2Jb" + strings.Repeat(" word", 13) + "\n    word word"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestWrapKeepsASettingWhole(t *testing.T) {
	for _, whole := range []string{`port = 465.`, `"induna login",`} {
		if got := Wrap("", strings.Repeat("x", 71)+" "+whole); !strings.HasSuffix(got, "x\n"+whole) {
			t.Errorf("got %q", got)
		}
	}
}
