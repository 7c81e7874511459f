package tomlfile

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/induna/induna/engine/spelling"
)

// explain rewords an error from decoding into some type, for a reader who knows no Go.
func (f *File) explain(err error, into reflect.Type) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			key := e.Key()[len(e.Key())-1]
			cause := fmt.Sprintf("%q is not a setting here", key)
			if near, ok := spelling.Nearest(key, f.keys); ok && near != key {
				cause += "; did you mean " + near + "?"
			}
			f.faults = append(f.faults, lineFault{line: line, cause: cause})
		}
		return f.Err()
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return fmt.Errorf("line %d: %s", line, plainCause(bad.Error(), into))
	}
	return errors.New(plainCause(err.Error(), into))
}

// wrongType matches the decoder's complaint about a value of the wrong type. It captures
// the kind of value that was found, and the name of the Go type that was wanted.
var wrongType = regexp.MustCompile(`^cannot (?:decode|store) (?:TOML |an? )?(.+?) in(?:to)? (?:.* of type |an? )?(.+)$`)

func plainCause(cause string, into reflect.Type) string {
	cause = strings.TrimPrefix(cause, "toml: ")
	m := wrongType.FindStringSubmatch(cause)
	if m == nil {
		return cause
	}
	kinds := map[string]reflect.Kind{}
	collectKinds(into, kinds)
	return fmt.Sprintf("this value must be %s, not this %s", describeKind(kinds[m[2]]), m[1])
}

// collectKinds notes the kind of a type and of every type within it, under both of the names that the decoder may use.
func collectKinds(t reflect.Type, kinds map[string]reflect.Kind) {
	if _, seen := kinds[t.String()]; seen {
		return
	}
	kinds[t.String()] = t.Kind()
	kinds[t.Kind().String()] = t.Kind()
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		collectKinds(t.Elem(), kinds)
	case reflect.Struct:
		for i := range t.NumField() {
			collectKinds(t.Field(i).Type, kinds)
		}
	}
}

func describeKind(kind reflect.Kind) string {
	switch {
	case kind == reflect.Slice || kind == reflect.Array:
		return "a list in square brackets"
	case kind >= reflect.Int && kind <= reflect.Uint64:
		return "a whole number"
	case kind == reflect.Float32 || kind == reflect.Float64:
		return "a number"
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.String:
		return "text in quotation marks"
	default:
		return "a table, such as { name = value }"
	}
}
