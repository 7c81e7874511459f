package templates

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

// Progress is a chart of what each role had through a game, such as its centres. It is laid out in a box of 340 by 220.
type Progress struct {
	// Of is what is counted, and Whens are the years or turns at which it was.
	Of    string
	Whens []int
	Lines []ProgressLine
	// Top is the figure at the top of the chart. Levels and Times are the marks up its side and along its foot.
	Top           int
	Levels, Times []ProgressMark
	// Crowded is true if there are too many lines to tell apart, so that each needs a small chart of its own.
	Crowded bool
}

// ProgressLine is one role's figures.
type ProgressLine struct {
	Role engine.Role
	// Figures has one for each of the chart's Whens. Last and Most are among them.
	Figures    []float64
	Last, Most float64
	// Points is the line as SVG has it, which ends at X and Y. Its label is at the height LabelY, clear of the others.
	Points       string
	X, Y, LabelY float64
}

// ProgressMark is a number on an axis.
type ProgressMark struct {
	Number int
	At     float64
}

// The edges of the plot, and the most lines that one can hold. The template "site progress" draws to these too.
const (
	plotLeft, plotRight = 28, 246
	plotTop, plotFoot   = 10, 196
	labelHeight         = 15
	mostLines           = 8
)

// figureLog gathers a game's figures from its views.
type figureLog struct {
	of      string
	moments []engine.Figures
}

// add takes the next step's view. What it says of a moment replaces all that was said of that one and of later ones,
// which a turn taken back has undone.
func (l *figureLog) add(view engine.View) {
	charted, ok := view.(engine.Charted)
	if !ok {
		return
	}
	of, moments := charted.Figures()
	if len(moments) == 0 {
		return
	}
	l.of = of
	l.moments = slices.DeleteFunc(l.moments, func(f engine.Figures) bool { return f.When >= moments[0].When })
	l.moments = append(l.moments, moments...)
}

// chart returns nil until something has been played that can be charted.
func (l *figureLog) chart() *Progress {
	if len(l.moments) == 0 || len(l.moments) == 1 && l.moments[0].When == 0 {
		return nil
	}
	p := &Progress{Of: l.of}
	for _, f := range l.moments {
		p.Whens = append(p.Whens, f.When)
	}
	most := 1.0
	for _, role := range l.moments[len(l.moments)-1].Roles {
		line := ProgressLine{Role: role}
		for _, f := range l.moments {
			line.Last = figureOf(f, role)
			line.Most = max(line.Most, line.Last)
			line.Figures = append(line.Figures, line.Last)
		}
		most = max(most, line.Most)
		p.Lines = append(p.Lines, line)
	}
	p.layOut(most)
	return p
}

func figureOf(f engine.Figures, role engine.Role) float64 {
	i := slices.Index(f.Roles, role)
	switch {
	case i < 0:
		return 0
	case f.Halves:
		return float64(f.Counts[i]) / 2
	}
	return float64(f.Counts[i])
}

// Yearly reports whether the Whens are years. Turns start at 0, with the game's opening position.
func (p *Progress) Yearly() bool { return p.Whens[0] != 0 }

// LastWhen is the latest of the Whens.
func (p *Progress) LastWhen() int { return p.Whens[len(p.Whens)-1] }

func (p *Progress) layOut(most float64) {
	const mostMarks = 5
	rise := roundStep(most / mostMarks)
	p.Top = rise * int(math.Ceil(most/float64(rise)))
	for level := 0; level <= p.Top; level += rise {
		p.Levels = append(p.Levels, ProgressMark{Number: level, At: p.y(float64(level))})
	}
	stride := roundStep(float64(p.LastWhen()-p.Whens[0]) / mostMarks)
	for when := p.Whens[0]; when <= p.LastWhen(); when += stride {
		p.Times = append(p.Times, ProgressMark{Number: when, At: p.x(when)})
	}
	for i := range p.Lines {
		line := &p.Lines[i]
		var points []string
		for n, figure := range line.Figures {
			line.X = p.x(p.Whens[n])
			line.Y = p.y(figure)
			points = append(points, fmt.Sprint(line.X, ",", line.Y))
		}
		line.Points = strings.Join(points, " ")
	}
	p.Crowded = len(p.Lines) > mostLines
	if p.Crowded {
		slices.SortStableFunc(p.Lines, func(a, b ProgressLine) int { return cmp.Or(cmp.Compare(b.Last, a.Last), cmp.Compare(b.Most, a.Most)) })
	} else {
		p.placeLabels()
	}
}

// roundStep is the least of 1, 2, 5, 10, 20 and so on that is no less than some number.
func roundStep(least float64) int {
	for tens := 1; ; tens *= 10 {
		for _, step := range []int{tens, 2 * tens, 5 * tens} {
			if float64(step) >= least {
				return step
			}
		}
	}
}

func (p *Progress) x(when int) float64 {
	if len(p.Whens) == 1 {
		return plotRight
	}
	return math.Round(plotLeft + float64((plotRight-plotLeft)*(when-p.Whens[0]))/float64(p.LastWhen()-p.Whens[0]))
}

func (p *Progress) y(figure float64) float64 {
	return math.Round(plotFoot - (plotFoot-plotTop)*figure/float64(p.Top))
}

// placeLabels pushes them down until none overlaps, and then up until all are in the plot.
func (p *Progress) placeLabels() {
	var downwards []*ProgressLine
	for i := range p.Lines {
		downwards = append(downwards, &p.Lines[i])
	}
	slices.SortStableFunc(downwards, func(a, b *ProgressLine) int { return cmp.Compare(a.Y, b.Y) })
	limit := float64(plotTop)
	for _, line := range downwards {
		line.LabelY = max(line.Y, limit)
		limit = line.LabelY + labelHeight
	}
	limit = plotFoot
	for _, line := range slices.Backward(downwards) {
		line.LabelY = min(line.LabelY, limit)
		limit = line.LabelY - labelHeight
	}
}
