package table

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
)

var titleForm = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN .,:'’&!?()/+–-]{0,59}$`)

func checkTitle(title string) error {
	if !titleForm.MatchString(title) {
		return errors.New("a title has up to 60 letters, digits, spaces and plain punctuation, and starts with a letter or digit")
	}
	return nil
}

// withTitle puts a title in a box's text, so that the game's record pins it with the rest.
// Given no title, it returns the box's own.
func withTitle(text []byte, title string) ([]byte, string, error) {
	box, file, err := readBox(text)
	if err != nil {
		return nil, "", err
	}
	title = strings.Join(strings.Fields(title), " ")
	if title == "" || title == box.title {
		return text, box.title, nil
	}
	if err := checkTitle(title); err != nil {
		return nil, "", err
	}
	text = file.Text()
	if file.Has("title") {
		at := file.Offset(path{"title"})
		_, rest, _ := bytes.Cut(text[at:], []byte("\n"))
		text = slices.Concat(text[:at], rest)
	}
	text = append([]byte(`title = "`+title+"\"\n"), text...)
	if _, _, err := readBox(text); err != nil {
		return nil, "", errors.New("the box's own title cannot be replaced; put it on one line, or change it there")
	}
	return text, title, nil
}
