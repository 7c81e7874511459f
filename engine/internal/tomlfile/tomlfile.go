// Package tomlfile reads the files that people write for games, and names each mistake by its line.
package tomlfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/induna/induna/engine/spelling"
)

// File knows where each value stands, and gathers mistakes.
type File struct {
	text    []byte
	keys    []string
	offsets map[string]int
	faults  []lineFault
}

// Path names a value by its keys, and an item of a list by "#" and its index.
type Path []string

// id ignores the case of settings, as the decoder does, but not of names.
func (f *File) id(p Path) string {
	var id strings.Builder
	for _, key := range p {
		if lower := strings.ToLower(key); slices.Contains(f.keys, lower) {
			key = lower
		}
		id.WriteString(key + "\x00")
	}
	return id.String()
}

// Item is the path of one in a list.
func (p Path) Item(i int) Path { return append(slices.Clip(p), "#"+strconv.Itoa(i)) }

func (p Path) String() string {
	if strings.HasPrefix(p[len(p)-1], "#") {
		p = p[:len(p)-1]
	}
	return strings.Join(p, ".")
}

type lineFault struct {
	line  int
	cause string
}

// Read decodes a file, however an editor saved it. Keys are the names of all its settings.
func Read[T any](file []byte, into *T, keys []string) (*File, error) {
	text, err := asUTF8(file)
	if err != nil {
		return nil, err
	}
	f := &File{text: text, keys: keys, offsets: map[string]int{}}
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			key := e.Key()[len(e.Key())-1]
			cause := fmt.Sprintf("%q is not a setting here", key)
			if near, ok := spelling.Nearest(key, keys); ok && near != key {
				cause += "; did you mean " + near + "?"
			}
			f.faults = append(f.faults, lineFault{line, cause})
		}
		return nil, f.Err()
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return nil, fmt.Errorf("line %d: %s", line, plainCause(bad.Error()))
	}
	if err != nil {
		return nil, errors.New(plainCause(err.Error()))
	}
	f.locate()
	return f, nil
}

var wrongType = regexp.MustCompile(`^cannot (?:decode|store) (?:TOML |an? )?(.+?) in(?:to)? (?:.* of type |an? )?(.+)$`)

// plainCause rewords the decoder's complaints about Go types.
func plainCause(cause string) string {
	cause = strings.TrimPrefix(cause, "toml: ")
	m := wrongType.FindStringSubmatch(cause)
	if m == nil {
		return cause
	}
	want := "a table, such as { name = value }"
	switch {
	case strings.HasPrefix(m[2], "map["):
	case strings.HasPrefix(m[2], "[]"), m[2] == "slice":
		want = "a list in square brackets"
	case m[2] == "int", strings.HasSuffix(m[2], "Square"):
		want = "a whole number"
	case m[2] == "string":
		want = "text in quotation marks"
	}
	return fmt.Sprintf("this value must be %s, not this %s", want, m[1])
}

// locate notes where every key and list item starts.
func (f *File) locate() {
	var parser unstable.Parser
	parser.Reset(f.text)
	var table Path
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			f.locateValue(f.locateKey(table, node), node.Value())
		} else {
			table = f.locateKey(nil, node)
		}
	}
}

func (f *File) locateKey(at Path, node *unstable.Node) Path {
	for keys := node.Key(); keys.Next(); {
		at = append(slices.Clip(at), string(keys.Node().Data))
		if !f.Has(at...) {
			f.offsets[f.id(at)] = int(keys.Node().Raw.Offset)
		}
	}
	return at
}

func (f *File) locateValue(at Path, value *unstable.Node) {
	for i, children := 0, value.Children(); children.Next(); i++ {
		if child := children.Node(); child.Kind == unstable.KeyValue {
			f.locateValue(f.locateKey(at, child), child.Value())
		} else {
			f.offsets[f.id(at.Item(i))] = int(child.Raw.Offset)
		}
	}
}

// Has reports whether the file gives a value.
func (f *File) Has(at ...string) bool {
	_, ok := f.offsets[f.id(at)]
	return ok
}

// Fault notes a mistake at a value or, if that is missing, at what should hold it.
func (f *File) Fault(at Path, format string, args ...any) {
	for len(at) > 0 && !f.Has(at...) {
		at = at[:len(at)-1]
	}
	line := 1 + bytes.Count(f.text[:f.offsets[f.id(at)]], []byte("\n"))
	f.faults = append(f.faults, lineFault{line, fmt.Sprintf(format, args...)})
}

// Require notes a value that is missing, and reports whether it is there.
func (f *File) Require(at ...string) bool {
	if !f.Has(at...) {
		f.Fault(at, "%s is missing", Path(at))
	}
	return f.Has(at...)
}

// Within notes a number that is missing or out of range.
func (f *File) Within(value, least, most int, at ...string) {
	if f.Require(at...) {
		f.Optional(value, least, most, at...)
	}
}

// Optional notes a number that is out of range.
func (f *File) Optional(value, least, most int, at ...string) {
	if f.Has(at...) && (value < least || value > most) {
		f.Fault(at, "%s must be from %d to %d, not %d", Path(at), least, most, value)
	}
}

// Err lists the mistakes by line, or is nil.
func (f *File) Err() error {
	slices.SortStableFunc(f.faults, func(a, b lineFault) int { return a.line - b.line })
	errs := make([]error, len(f.faults))
	for i, fault := range f.faults {
		errs[i] = fmt.Errorf("line %d: %s", fault.line, fault.cause)
	}
	return errors.Join(errs...)
}

// Offset is where in the file a value stands.
func (f *File) Offset(at Path) int { return f.offsets[f.id(at)] }

// Text is the file in UTF-8, as offsets count it.
func (f *File) Text() []byte { return f.text }

// InOrder lists a table's keys as the file has them.
func InOrder[T any](f *File, table map[string]T, at ...string) []string {
	offsets := map[string]int{}
	for name := range table {
		offsets[name] = f.Offset(append(slices.Clip(at), name))
	}
	return slices.SortedFunc(maps.Keys(table), func(a, b string) int { return cmp.Or(offsets[a]-offsets[b], cmp.Compare(a, b)) })
}
