package templates

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// RatedCareer is one member's ratings, with any overall one first.
type RatedCareer struct {
	Number int
	Name   string
	Pools  []RatingHistory
}

// RatingHistory is each rating that someone has had in one game or, with no Title, in all. There is at least one.
type RatingHistory struct {
	Title       string
	Provisional bool
	// Years has the year of each of the Ratings, or 0 if that is not known.
	Ratings, Years []int
}

// RatingChart is a RatingHistory, drawn 320 units wide and 150 high.
type RatingChart struct {
	Title       string
	Provisional bool
	// Count is the number of ratings.
	Count             int
	First, Peak, Last RatingMark
	// Line has the points of an SVG polyline, and Grid a mark for each round figure.
	Line string
	Grid []RatingMark
	// YearEnds has the last rating of each year.
	YearEnds []RatingMark
}

// RatingMark is a rating, and its place on the chart.
type RatingMark struct{ Rating, Year, X, Y int }

// The edges of a chart's plot, and the most points on its line.
const (
	ratingLeft, ratingRight = 40, 312
	ratingTop, ratingBottom = 10, 128
	mostRatingPoints        = 136
)

// Chart draws the ratings at even spaces, however long it was between the games.
func (h RatingHistory) Chart() RatingChart {
	peak := slices.Index(h.Ratings, slices.Max(h.Ratings))
	trough := slices.Index(h.Ratings, slices.Min(h.Ratings))
	step := 50
	for h.Ratings[peak]-h.Ratings[trough] > 4*step {
		step *= 2
	}
	low := step * int(math.Floor(float64(h.Ratings[trough])/float64(step)))
	high := low + step*((h.Ratings[peak]-low)/step+1)
	y := func(rating int) int { return ratingBottom - (rating-low)*(ratingBottom-ratingTop)/(high-low) }
	last := len(h.Ratings) - 1
	mark := func(i int) RatingMark {
		x := ratingRight - (last-i)*(ratingRight-ratingLeft)/max(1, last)
		return RatingMark{Rating: h.Ratings[i], Year: h.Years[i], X: x, Y: y(h.Ratings[i])}
	}
	chart := RatingChart{Title: h.Title, Provisional: h.Provisional, Count: last + 1, First: mark(0), Peak: mark(peak), Last: mark(last)}
	for rating := low; rating <= high; rating += step {
		chart.Grid = append(chart.Grid, RatingMark{Rating: rating, Y: y(rating)})
	}
	stride := 1 + last/mostRatingPoints
	var points []string
	for i, year := range h.Years {
		if i%stride == 0 || i == peak || i == trough || i == last {
			points = append(points, fmt.Sprint(mark(i).X, ",", mark(i).Y))
		}
		if year != 0 && (i == last || h.Years[i+1] != year) {
			chart.YearEnds = append(chart.YearEnds, mark(i))
		}
	}
	chart.Line = strings.Join(points, " ")
	return chart
}
