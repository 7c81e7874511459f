package lesson

import (
	"bytes"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
)

// Folder is where a game's lessons are, among its templates. The scenarios that they share are in a folder within it.
const (
	Folder       = "lessons"
	sharedFolder = "scenarios"
	extension    = ".toml"
)

// Course is a game's lessons, in order.
type Course []Lesson

// ReadCourse is given the files in a game's Folder, by their paths within it. An empty file is no lesson.
func ReadCourse(files map[string][]byte) (Course, error) {
	shared := map[string][]byte{}
	for file, text := range files {
		if path.Dir(file) == sharedFolder {
			shared[strings.TrimSuffix(path.Base(file), extension)] = text
		}
	}
	var course Course
	var mistakes []error
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if path.Dir(file) == sharedFolder || len(bytes.TrimSpace(files[file])) == 0 {
			continue
		}
		l, err := Read(strings.TrimSuffix(file, extension), files[file], shared)
		if err != nil {
			mistakes = append(mistakes, errors.New(file+": "+strings.ReplaceAll(err.Error(), "\n", "\n"+file+": ")))
		}
		course = append(course, l)
	}
	return course, errors.Join(mistakes...)
}

// Place counts the lessons that come before a name. That lesson may have been taken out since someone reached it.
func (c Course) Place(name string) int {
	place, _ := slices.BinarySearchFunc(c, name+extension, func(l Lesson, file string) int { return strings.Compare(l.Name+extension, file) })
	return place
}
