package templates

import (
	"fmt"
	html "html/template"
	"testing"

	"github.com/induna/induna/engine"
)

// scored is a view that knows one turn's figures.
type scored struct {
	engine.View
	now engine.Figures
}

func (s scored) Figures() (string, []engine.Figures) { return "points", []engine.Figures{s.now} }

func TestAChartForgetsTurnsThatWereTakenBack(t *testing.T) {
	var log figureLog
	for _, step := range [][2]int{{0, 2}, {1, 4}, {1, 5}, {2, 80}, {3, 90}, {2, 7}} {
		log.add(scored{now: engine.Figures{When: step[0], Roles: []engine.Role{"north", "south"}, Counts: []int{step[1], step[1]}, Halves: true}})
	}
	chart := log.chart()
	if got := fmt.Sprint(chart.Whens, chart.Lines[0].Figures, chart.Top); got != "[0 1 2] [1 2.5 3.5] 4" {
		t.Error(got)
	}
	if gap := chart.Lines[1].LabelY - chart.Lines[0].LabelY; gap != labelHeight {
		t.Errorf("the labels of two lines that end together are %v apart", gap)
	}
}

func TestOnlyWholeElementsAreFolded(t *testing.T) {
	long := fmt.Sprintf("<p>%0200d<br></p>", 0)
	views := []RenderedView{{HTML: html.HTML(long + "<hr>")}, {HTML: html.HTML("<i>x</i>" + long)}, {HTML: html.HTML("<div>" + long)}}
	fold(views)
	want := []string{`<p data-kept="1"` + long[2:] + "<hr>", `<i>x</i><template data-same="1"></template>`, "\n<div>" + long}
	for i, view := range views {
		if string(view.Folded) != want[i] {
			t.Errorf("got %s, want %s", view.Folded, want[i])
		}
	}
}
