package blocks

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/induna/induna/templates/internal/plaintext"
)

func TestBlocks(t *testing.T) {
	got := Parse("THE NEWS\nOne.\n\n- a\n- b\n  SET HORNS MASSED\n    MASSED fills the chest.\n  | THE NEWS\n  |\n  | - c\n  A note\n" +
		"    Die   1-2   3-5\n" + plaintext.Verbatim + "+--+\n## 6. Movement\n")
	want := []Block{
		{heading, []string{"THE NEWS"}}, {paragraph, []string{"One."}}, {bullets, []string{"a", "b"}},
		{orders, []string{"SET HORNS MASSED"}}, {detail, []string{"MASSED fills the chest."}},
		{quotation, []string{"THE NEWS", "", "- c"}}, {note, []string{"A note"}},
		{grid, []string{"Die   1-2   3-5", "+--+"}}, {heading, []string{"6. Movement"}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
