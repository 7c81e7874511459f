package dipmap

import "github.com/induna/induna/templates/internal/canvas"

// surroundings is how far an excerpt reaches beyond the orders: about one province.
const surroundings = 130

// farFromOrders returns the strips to the north and south that a chart of planned
// orders can do without. Its reader had the whole board, as it still stands, in the last report.
func farFromOrders(g *geography, chart Chart) []canvas.Rect {
	if !chart.Planned {
		return nil
	}
	var points []canvas.Point
	for _, r := range chart.Orders {
		if r.Unit.Exists() {
			points = append(points, g.spot(r.Unit.At, false))
		}
	}
	for _, l := range newScene(g, chart).lines {
		points = append(points, l.path...)
	}
	if points == nil {
		return nil
	}
	north := g.height
	south := 0.0
	for _, p := range points {
		north = min(north, max(0, p.Y-surroundings))
		south = max(south, min(g.height, p.Y+surroundings))
	}
	return []canvas.Rect{
		canvas.XYWH(margin, boardTop, g.width, north),
		canvas.XYWH(margin, boardTop+south, g.width, g.height-south),
	}
}
