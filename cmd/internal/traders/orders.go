package traders

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type verb string

const (
	sell  verb = "SELL"
	buy   verb = "BUY"
	build verb = "BUILD"
	goTo  verb = "GO"
	name  verb = "NAME"
)

// order is one line. Each verb uses only some fields.
type order struct {
	verb             verb
	ship, tons, star int
	good             good
	name             string
}

var (
	tradeLine = regexp.MustCompile(`(?i)^(buy|sell) +(\d{1,6}) +(\d{1,4}|all) +(\w+)$`)
	goLine    = regexp.MustCompile(`(?i)^go +(\d{1,6}) +(\w+)$`)
	buildLine = regexp.MustCompile(`(?i)^build +(\d{1,6})$`)
	nameLine  = regexp.MustCompile(`(?i)^name +"([^"]{1,40})"$`)
	// uncommented is a line as far as a semicolon that is not within quotation marks.
	uncommented = regexp.MustCompile(`^(?:"[^"]*"|[^;])*`)
)

// readOrders returns the good orders in a text, and a sentence for each line that is not one.
func readOrders(text string) (orders []order, mistakes []string) {
	for i, line := range strings.Split(text, "\n") {
		line = strings.Join(strings.Fields(uncommented.FindString(line)), " ")
		if line == "" {
			continue
		}
		o, err := readOrder(line)
		if err != nil {
			mistakes = append(mistakes, fmt.Sprintf("Line %d, %.60q: %v.", i+1, line, err))
			continue
		}
		orders = append(orders, o)
	}
	return orders, mistakes
}

func readOrder(line string) (order, error) {
	if words := tradeLine.FindStringSubmatch(line); words != nil {
		g := slices.Index(goodNames, strings.ToLower(words[4]))
		if g < 0 {
			return order{}, fmt.Errorf("the goods are %s", strings.Join(goodNames, ", "))
		}
		return order{verb: verb(strings.ToUpper(words[1])), ship: number(words[2]), tons: number(words[3]), good: good(g)}, nil
	}
	if words := goLine.FindStringSubmatch(line); words != nil {
		to := slices.IndexFunc(starNames, func(star string) bool { return strings.EqualFold(star, words[2]) })
		if to < 0 {
			return order{}, errors.New("there is no such star")
		}
		return order{verb: goTo, ship: number(words[1]), star: to}, nil
	}
	if words := buildLine.FindStringSubmatch(line); words != nil {
		return order{verb: build, ship: number(words[1])}, nil
	}
	if words := nameLine.FindStringSubmatch(line); words != nil {
		return order{verb: name, name: words[1]}, nil
	}
	return order{}, errors.New(`the orders are SELL ship tons good, BUY ship tons good, BUILD ship, GO ship star, and NAME "name"`)
}

// number reads digits that a pattern has matched. ALL is as much as a ship can hold.
func number(word string) int {
	n, err := strconv.Atoi(word)
	if err != nil {
		return holdSize
	}
	return n
}
