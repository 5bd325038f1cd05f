package agent

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/inference-gateway/adk/server"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// Decode copies a value into another type by way of JSON.
func Decode(from, into any) error {
	encoded, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, into)
}

// DecodeArguments is Decode for checked arguments. It refuses what decoding would misread.
func DecodeArguments(args map[string]any, into any) error {
	if err := refuseMisreading(args, reflect.TypeOf(into)); err != nil {
		return err
	}
	return Decode(args, into)
}

// encoding/json matches keys in any case, which the schema does not, and float64 rounds large integers.
func refuseMisreading(value any, kind reflect.Type) error {
	for kind.Kind() == reflect.Pointer {
		kind = kind.Elem()
	}
	switch value := value.(type) {
	case float64:
		if reflect.Zero(kind).CanInt() && math.Abs(value) >= 1<<53 {
			return fmt.Errorf("an integer near %g is too large to be read exactly", value)
		}
	case []any:
		if kind.Kind() != reflect.Slice {
			return nil
		}
		for _, item := range value {
			if err := refuseMisreading(item, kind.Elem()); err != nil {
				return err
			}
		}
	case map[string]any:
		for key, item := range value {
			inner, err := typeOfKey(kind, key)
			if inner != nil {
				err = refuseMisreading(item, inner)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func typeOfKey(kind reflect.Type, key string) (inner reflect.Type, err error) {
	switch kind.Kind() {
	case reflect.Map:
		return kind.Elem(), nil
	case reflect.Struct:
		for _, field := range reflect.VisibleFields(kind) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name == key {
				return field.Type, nil
			}
			if strings.EqualFold(name, key) {
				err = fmt.Errorf("the argument %q must be spelled %q", key, name)
			}
		}
	}
	return nil, err
}

// CompileSchema prepares a tool's schema. References to files and URLs are not followed.
func CompileSchema(tool server.Tool) (*jsonschema.Schema, error) {
	var document any
	if err := Decode(parameters(tool), &document); err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseRegexpEngine(compilePattern)
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	if err := compiler.AddResource("urn:tool:arguments", document); err != nil {
		return nil, err
	}
	return compiler.Compile("urn:tool:arguments")
}

// compilePattern prefers the standard library's linear-time engine, which lacks JSON Schema's lookarounds.
func compilePattern(pattern string) (jsonschema.Regexp, error) {
	if linear, err := regexp.Compile(pattern); err == nil {
		return linear, nil
	}
	compiled, err := regexp2.Compile(pattern, regexp2.ECMAScript)
	if err != nil {
		return nil, err
	}
	compiled.MatchTimeout = time.Second
	return backtracking{compiled}, nil
}

type backtracking struct{ *regexp2.Regexp }

// MatchString takes a match that runs out of time as none.
func (b backtracking) MatchString(text string) bool {
	matched, err := b.Regexp.MatchString(text)
	return matched && err == nil
}
