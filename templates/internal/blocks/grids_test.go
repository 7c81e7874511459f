package blocks

import (
	"slices"
	"strings"
	"testing"
)

// panelsOf writes each panel on one line, with its rows between slashes and its cells between commas.
func panelsOf(text string) (all []string) {
	for _, p := range (Block{grid, strings.Split(text, "\n")}).Panels() {
		rows := slices.Clone(p.Lines)
		for _, row := range p.Rows {
			var cells []string
			for _, c := range row {
				cells = append(cells, c.Text)
			}
			rows = append(rows, strings.Join(cells, ","))
		}
		all = append(all, strings.Join(rows, "/"))
	}
	return all
}

func TestAWideGridIsCutToFitAPhone(t *testing.T) {
	rule := strings.Repeat("+--------", 5) + "+"
	prose := "Your orders have been played, and it is now the British move."
	for text, want := range map[string][]string{
		"Die   1-2\n  1     0": {"Die   1-2/  1     0"},
		"  # Was Player             Rating Games Rel.\n  1   2 Annabel Wu          1500?     3 100%": {"#,Was,Player,Rating,Games,Rel./1,2,Annabel Wu,1500?,3,100%"},
		"        1901 1902 1903 1904 1905 1906 1907 1908\nAustria    4    5    6    7    8    9   10   11": {
			",1901,1902,1903,1904,1905,1906/Austria,4,5,6,7,8,9", ",1907,1908/Austria,10,11",
		},
		rule + "\n|1       |2       |3       |4       |5       |\n" + rule: {
			rule[:28] + "/|1       |2       |3       |/" + rule[:28], rule[:19] + "/|4       |5       |/" + rule[:19],
		},
		prose + "\n" + prose + "\n\nPASS": {prose + "/" + prose + "//PASS"},
	} {
		if got := panelsOf(text); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
