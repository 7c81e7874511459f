// Package tomlfile reads the TOML files that people write for a game, such as its scenarios,
// and names every mistake by its line.
//
// Read decodes a file into a struct, and refuses any setting that the struct lacks. The File
// that it returns knows where each value stands, so the game can go on to check the values,
// and then report all the mistakes at once:
//
//	var scenario struct{ Nights int }
//	file, err := tomlfile.Read(setup.Scenario, &scenario, []string{"nights"})
//	if err != nil {
//		return nil, err
//	}
//	file.Within(scenario.Nights, 1, 10, "nights")
//	if err := file.Err(); err != nil {
//		return nil, err
//	}
//
// A file is UTF-8, or UTF-16 with a byte order mark. A game pins its scenario as text, which is
// read again on every replay, so a text that this package has once accepted must always be read in the same way.
package tomlfile
