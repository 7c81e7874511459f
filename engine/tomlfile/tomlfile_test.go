package tomlfile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/engine/tomlfile"
)

type kraal int

type scenario struct {
	Name   string
	Moon   bool
	Odds   float64
	Start  kraal
	Hidden []kraal
	Herds  map[string]int
}

var keys = strings.Fields("name moon odds start hidden herds")

func Example() {
	var s scenario
	file, err := tomlfile.Read([]byte("start = 9\nhidden = [\n  1,\n  7,\n]\n"), &s, keys)
	if err != nil {
		fmt.Println(err)
		return
	}
	for i, k := range s.Hidden {
		file.Within(int(k), 1, 3, tomlfile.Path{"hidden"}.Item(i)...)
	}
	file.Within(int(s.Start), 1, 3, "start")
	file.Require("name")
	fmt.Println(file.Err())
	// Output:
	// line 1: start must be from 1 to 3, not 9
	// line 1: name is missing
	// line 4: hidden must be from 1 to 3, not 7
}

func TestAMistakeIsNamedByItsLineInPlainWords(t *testing.T) {
	for text, want := range map[string]string{
		"\nmoom = 1":      `line 2: "moom" is not a setting here; did you mean moon?`,
		"name = 1":        "line 1: this value must be text in quotation marks",
		"moon = 1":        "line 1: this value must be true or false",
		`odds = "x"`:      "line 1: this value must be a number",
		`start = "x"`:     "line 1: this value must be a whole number",
		`hidden = ["x"]`:  "line 1: this value must be a whole number",
		"hidden = 1":      "line 1: this value must be a list",
		"herds = 1":       "line 1: this value must be a table",
		"name = \"\xe9\"": "line 1: this is not plain text in UTF-8",
		"a\x00=\x001\x00": "line 1: this is not plain text in UTF-8",
	} {
		if _, err := tomlfile.Read([]byte(text), new(scenario), keys); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}

func TestATableKeepsTheOrderOfItsFile(t *testing.T) {
	var s scenario
	file, err := tomlfile.Read([]byte("\ufeffname\u200b = “Raid”\n[herds]\nwhite = 1\nblack = 2\nred = 3\n\x1a"), &s, keys)
	if err != nil {
		t.Fatal(err)
	}
	if got := tomlfile.InOrder(file, s.Herds, "herds"); s.Name != "Raid" || !slices.Equal(got, []string{"white", "black", "red"}) {
		t.Errorf("read %q with the herds %q", s.Name, got)
	}
}
