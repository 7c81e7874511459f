package dipmap

import (
	"bytes"
	"testing"

	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/internal/canvas"
)

func TestAnExcerptKeepsEveryRowThatTheOrdersMark(t *testing.T) {
	for seed := range uint64(4) {
		chart := crowded(seed)
		chart.Planned = true
		chart.Orders = nil
		whole := func() []byte {
			return usual().blank().RenderSmall(func(sheet canvas.Canvas) { usual().drawChart(sheet, chart) })
		}
		bare := decoded(t, whole())
		chart.Orders = crowded(seed).Orders[3*seed:][:2]
		marked := decoded(t, whole())
		excerpt := decoded(t, Draw(chart))
		for y := range marked.Rect.Dy() {
			row := marked.Pix[y*marked.Stride:][:marked.Stride]
			if !bytes.Equal(row, bare.Pix[y*bare.Stride:][:bare.Stride]) && !bytes.Contains(excerpt.Pix, row) {
				t.Fatalf("chart %d: row %d has part of an order, and was left out", seed, y)
			}
		}
	}
}

func TestOnlyPlannedOrdersAreShownInAnExcerpt(t *testing.T) {
	par := army(france, "par")
	chart := Chart{Board: standard, Units: []diplomacy.Unit{par}, Orders: []diplomacy.Result{moves(par, "bur")}}
	whole := decoded(t, Draw(chart)).Rect.Dy()
	chart.Planned = true
	excerpt := decoded(t, Draw(chart)).Rect.Dy()
	if whole != pixels(usual().whole().Height()) || excerpt > whole/2 {
		t.Errorf("the report's map has %d rows, and the receipt's %d", whole, excerpt)
	}
}
