package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

var placeParts = regexp.MustCompile(`(?:^|[,/ (])-\d+|\d+|\pL+`)

// placeKey is the same for B4, b-4 and B04, and not for 1,11 and 11,1.
func placeKey(place string) string {
	var k strings.Builder
	afterNumber := false
	for i, part := range placeParts.FindAllString(strings.ToUpper(spelling.Plain(place)), -1) {
		part = strings.TrimLeft(part, ",/ (")
		number := spelling.IsNumber(strings.TrimPrefix(part, "-"))
		if number && afterNumber {
			k.WriteByte('.')
		} else if number && i > 0 {
			part = fmt.Sprint(atoi(part))
		}
		k.WriteString(part)
		afterNumber = number
	}
	return k.String()
}

var (
	letteredRange = regexp.MustCompile(`^([A-Z])(\d{1,3})\.\.([A-Z])(\d{1,3})$`)
	numberedRange = regexp.MustCompile(`^(\d\d)(\d\d)\.\.(\d\d)(\d\d)$`)
)

// expandPlaces lists the places of a block such as A1..C3 or 0101..0304, or gives a place alone.
func expandPlaces(typed string) (places []string, err error) {
	block := strings.ToUpper(strings.ReplaceAll(typed, " ", ""))
	if m := letteredRange.FindStringSubmatch(block); m != nil {
		for letter := m[1][0]; letter <= m[3][0]; letter++ {
			for n := atoi(m[2]); n <= atoi(m[4]); n++ {
				places = append(places, fmt.Sprintf("%c%d", letter, n))
			}
		}
	} else if m := numberedRange.FindStringSubmatch(block); m != nil {
		for column := atoi(m[1]); column <= atoi(m[3]); column++ {
			for row := atoi(m[2]); row <= atoi(m[4]); row++ {
				places = append(places, fmt.Sprintf("%02d%02d", column, row))
			}
		}
	} else if !strings.Contains(block, "..") && placeKey(typed) != "" {
		return []string{typed}, checkName("place", strings.ReplaceAll(typed, ",", "."))
	}
	if places == nil {
		return nil, wrong("%q is not a place. A block of them is written from its lowest corner to its highest, as A1..C3 or 0101..0304.",
			typed)
	}
	return places, nil
}

func (b *Box) hasPlace(typed string) bool { return b.places[placeKey(typed)] != "" }

// mostSearched is how many places one letter can search.
const mostSearched = 500

var errSearched = wrong("A letter can search %d places.", mostSearched)

var (
	plainDots = strings.NewReplacer("…", "..", " .. ", "..")
	placeList = regexp.MustCompile(`(?i), +| and `)
	// Taken for a part of a place's name, these would make a search miss in silence.
	moreThanAPlace = regexp.MustCompile(`(?i)^\pL{0,2}-?\d+ |\s(with|via|by|from|for|using|again|please)\b`)
	// So would two places that were taken for one.
	twoPlaces = regexp.MustCompile(`^\pL{1,2}\d+[^\pL\d.]+\pL{1,2}\d+|^\d{4}[^\pL\d.]+\d{4}`)

	placeWords = strings.Fields("HEX HEXES SQUARE SQUARES ZONE ZONES")
)

// readPlaces takes the rest as places, with a comma and a space between, or a space alone if they all have numbers.
func (o *counterOrders) readPlaces(w *words) (places []string, err error) {
	w.take(placeWords...)
	for _, part := range placeList.Split(plainDots.Replace(w.all()), -1) {
		typed := []string{part}
		lacksNumber := func(field string) bool { return !strings.ContainsAny(field, "0123456789") }
		if fields := strings.Fields(part); !o.box.hasPlace(part) && !slices.ContainsFunc(fields, lacksNumber) {
			typed = fields
		}
		for _, one := range typed {
			if !o.box.hasPlace(one) && moreThanAPlace.MatchString(one) {
				return nil, wrong("%q seems to be more than a place. Put commas between places, and any remark after a colon.", one)
			}
			if o.play.strict && !o.box.hasPlace(one) && twoPlaces.MatchString(one) {
				return nil, wrong("%q seems to be more than one place. Put a comma and a space between places, and write a block as A1..C3.",
					one)
			}
			more, err := expandPlaces(one)
			if err != nil {
				return nil, err
			}
			places = append(places, more...)
			if len(places) > mostSearched {
				return nil, errSearched
			}
		}
	}
	for i, place := range places {
		if proper := o.box.places[placeKey(place)]; proper != "" {
			places[i] = proper
		} else if o.box.places != nil {
			return nil, wrong("%q is not a place on this board. BOX lists them.", place)
		} else if strings.ContainsAny(place, "0123456789") && !strings.Contains(place, " ") {
			places[i] = strings.ToUpper(place)
		}
	}
	if places == nil {
		return nil, wrong("Name a place.")
	}
	return places, nil
}
