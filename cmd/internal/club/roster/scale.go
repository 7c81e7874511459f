package roster

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/induna/induna/cmd/internal/club/rating"
)

// middleRating is a newcomer's, on the club's own scale.
const middleRating = 1500

// Scale is the one that a roster's ratings are on. The zero Scale is the club's own.
type Scale struct {
	// Start is a newcomer's rating, and Points how many make one of the club's.
	Start, Points float64
}

// area is that of Avalon Hill's AREA. Its players start at 5000, and a lead of 500 there gives about the same odds as 100 here.
var area = Scale{Start: 5000, Points: 5}

// ParseScale reads "area", or two numbers such as "5000:5".
func ParseScale(text string) (Scale, error) {
	if text == "" {
		return Scale{}, nil
	}
	if strings.EqualFold(text, "area") {
		return area, nil
	}
	first, second, _ := strings.Cut(text, ":")
	start, startErr := strconv.ParseFloat(first, 64)
	points, pointsErr := strconv.ParseFloat(second, 64)
	if startErr != nil || pointsErr != nil || !decimal.MatchString(first) || !decimal.MatchString(second) || points == 0 {
		return Scale{}, fmt.Errorf("%q is neither area nor two numbers such as 5000:5", text)
	}
	return Scale{Start: start, Points: points}, nil
}

// String is the rule that turns a rating R into one of the club's.
func (s Scale) String() string {
	return fmt.Sprintf("%d + (R - %v) / %v", middleRating, s.Start, s.Points)
}

// ratingIn returns a row's on the club's scale, or 0 if it has none.
func (s Scale) ratingIn(r row) (float64, error) {
	const lowest, highest = 100, 4000
	if s == (Scale{}) {
		value, err := r.figure(ratingColumn, lowest, highest)
		if _, unreadable := r.figure(ratingColumn, 0, math.MaxFloat64); err != nil && unreadable == nil {
			err = fmt.Errorf("%w; if it is on another scale, such as AREA's, give --scale", err)
		}
		return value, err
	}
	value, err := r.figure(ratingColumn, max(0, s.Start+(lowest-middleRating)*s.Points), s.Start+(highest-middleRating)*s.Points)
	if value == 0 {
		return 0, err
	}
	return middleRating + (value-s.Start)/s.Points, nil
}

// deviationIn returns a row's on the club's scale, or 0 if it has none.
func (s Scale) deviationIn(r row) (float64, error) {
	points := cmp.Or(s.Points, 1)
	value, err := r.figure(deviationColumn, points, rating.StartDeviation*points)
	return value / points, err
}
