package spreadsheet

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestWhatIsWrittenIsTextAndReadsBack(t *testing.T) {
	cells := []string{"=1+1", "@SUM(A1)", "-2+3", "＋4", `O'Neill, "Bo"`, "'Tis", "Zoë"}
	var out bytes.Buffer
	if err := Write(&out, [][]string{slices.Repeat([]string{"h"}, len(cells)), cells, {"a;=1"}}); err != nil {
		t.Fatal(err)
	}
	if formula := regexp.MustCompile(`["；;][=@+＋-]`).FindString(out.String()); formula != "" || !strings.HasPrefix(out.String(), "\ufeff") {
		t.Errorf("it has %q in %q", formula, &out)
	}
	text, err := File{Data: out.Bytes()}.Text()
	if err != nil {
		t.Fatal(err)
	}
	table, err := Read(text, func(headings []string) int { return len(headings) })
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range cells {
		if got := table.Rows[0].First([]int{i}); got != want {
			t.Errorf("%q comes back as %q", want, got)
		}
	}
}
