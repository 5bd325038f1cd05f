// Package settings holds what the manifest says and lets the environment override it.
package settings

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/joho/godotenv"
)

//go:embed settings.json
var embedded []byte

// Tool is a tool as the model sees it. Allow is a built-in's allow-list.
type Tool struct {
	Name, Description string
	Schema            map[string]any
	Allow             []string
}

// MCPServer says how to reach one MCP server.
type MCPServer struct {
	Name, Transport, Command, URL string
	Args                          []string
	Env, Headers                  map[string]string
}

// Scheme says where a credential arrives and which variable holds its secret.
type Scheme struct{ Type, In, Name, Variable string }

// Document is the content of settings.json.
type Document struct {
	Name, Description, Version, SystemPrompt string

	HasAgent            bool
	Defaults, Providers map[string]string
	Tools, Builtins     map[string]Tool
	Skills              []struct{ ID, Name, Description string }
	MCPServers          []MCPServer

	Security struct {
		Schemes      map[string]Scheme
		Requirements [][]string
	}
}

// Manifest is the manifest at the time of generation.
var Manifest = func() (document Document) {
	if err := json.Unmarshal(embedded, &document); err != nil {
		panic("settings.json is damaged; run adl generate: " + err.Error())
	}
	return document
}()

var (
	placeholder = regexp.MustCompile(`\$\{[A-Za-z_][A-Za-z0-9_]*\}`)
	mutex       sync.Mutex
	problems    []error
)

// Err reports every bad setting read so far, so that start-up can name them all at once.
func Err() error {
	mutex.Lock()
	defer mutex.Unlock()
	return errors.Join(problems...)
}

func complain(format string, values ...any) {
	mutex.Lock()
	defer mutex.Unlock()
	problems = append(problems, fmt.Errorf(format, values...))
}

// LoadDotEnv adds the variables of ./.env that are not set yet.
func LoadDotEnv() error {
	if err := godotenv.Load(); err != nil && !errors.Is(err, fs.ErrNotExist) {
		// The parser's own message quotes the file, which holds secrets.
		return errors.New(".env can't be read as NAME=value lines")
	}
	return nil
}

func expand(text string, unset func(name string)) string {
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		name := match[2 : len(match)-1]
		value, found := os.LookupEnv(name)
		if !found {
			unset(name)
		}
		return value
	})
}

// Expand replaces each ${NAME}. An unset one is reported by Err.
func Expand(text string) string {
	return expand(text, func(name string) { complain("the manifest uses ${%s}, which is not set", name) })
}

// Get returns the environment's value, else the manifest's, else "".
func Get(name string) string {
	if value := os.Getenv(name); value != "" {
		return value
	}
	return Expand(Manifest.Defaults[name])
}

// Lookuper serves Get to envconfig.
type Lookuper struct{}

// Lookup lets unset placeholders in A2A_ variables pass: the feature that uses one reports it.
func (Lookuper) Lookup(name string) (string, bool) {
	var value string
	if strings.HasPrefix(name, "A2A_") && os.Getenv(name) == "" {
		value = expand(Manifest.Defaults[name], func(string) {})
	} else {
		value = Get(name)
	}
	return value, value != ""
}

func parsed[T any](name, kind string, fallback T, parse func(string) (T, error)) T {
	text := Get(name)
	if text == "" {
		return fallback
	}
	value, err := parse(text)
	if err != nil {
		complain("%s must be %s", name, kind)
		return fallback
	}
	return value
}

// Text is Get with a fallback.
func Text(name, fallback string) string {
	if value := Get(name); value != "" {
		return value
	}
	return fallback
}

// Bool reads a switch, which is off unless set.
func Bool(name string) bool { return parsed(name, "true or false", false, strconv.ParseBool) }

// Serverless reports whether the agent runs as a function, behind its platform's proxy.
func Serverless() bool { return Bool("A2A_SERVERLESS") }

// Int reads a whole number.
func Int(name string, fallback int) int {
	return parsed(name, "a whole number", fallback, strconv.Atoi)
}

// Float reads a number.
func Float(name string) float64 {
	return parsed(name, "a number", 0, func(text string) (float64, error) { return strconv.ParseFloat(text, 64) })
}

// Duration reads a duration; zero stands for the fallback.
func Duration(name string, fallback time.Duration) time.Duration {
	if value := parsed(name, "a duration such as 30s", fallback, time.ParseDuration); value > 0 {
		return value
	}
	return fallback
}

// List reads a comma-separated list from the environment alone.
func List(name string) (items []string) {
	for item := range strings.SplitSeq(os.Getenv(name), ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
