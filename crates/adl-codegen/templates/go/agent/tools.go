package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/inference-gateway/adk/server"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"example.com/agent/internal/adl/settings"
)

// NewTool pairs a handler with the name, description and schema that the manifest gives the id.
func NewTool(id string, handler func(context.Context, map[string]any) (string, error)) server.Tool {
	tool := settings.Manifest.Tools[id]
	return server.NewBasicTool(tool.Name, tool.Description, tool.Schema, handler)
}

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

// NotImplemented is the answer of a tool that nobody has filled in.
func NotImplemented(id string) error { return fmt.Errorf("the tool %s is not implemented", id) }

// CompileSchema prepares a tool's schema. References to files and URLs are not followed.
func CompileSchema(tool server.Tool) (*jsonschema.Schema, error) {
	var document any
	if err := Decode(parameters(tool), &document); err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	if err := compiler.AddResource("urn:tool:arguments", document); err != nil {
		return nil, err
	}
	return compiler.Compile("urn:tool:arguments")
}

func parameters(tool server.Tool) map[string]any {
	if schema := tool.GetParameters(); len(schema) > 0 {
		return schema
	}
	return textArguments()
}

func textArguments(names ...string) map[string]any {
	properties := map[string]any{}
	for _, name := range names {
		properties[name] = map[string]any{"type": "string"}
	}
	return map[string]any{"type": "object", "properties": properties, "required": append([]string{}, names...)}
}

// checkedTool is a tool with its schema, which is nil if an MCP server sent one that we can't read.
type checkedTool struct {
	server.Tool
	schema *jsonschema.Schema
}

func systemPrompt() string {
	prompt := os.Getenv("A2A_AGENT_SYSTEM_PROMPT")
	if prompt == "" {
		prompt = settings.Manifest.SystemPrompt
	}
	if len(settings.Manifest.Skills) > 0 {
		prompt += "\n\nAVAILABLE SKILLS:\nCall load_skill with a skill's name to read its instructions.\n"
	}
	for _, skill := range settings.Manifest.Skills {
		prompt += "- " + skill.Name + ": " + skill.Description + "\n"
	}
	return prompt
}

func skillTool() server.Tool {
	folder := settings.Text("A2A_SKILLS_DIR", ".agents/skills")
	load := func(_ context.Context, args map[string]any) (string, error) {
		for _, skill := range settings.Manifest.Skills {
			if args["name"] != skill.Name && args["name"] != skill.ID {
				continue
			}
			data, err := os.ReadFile(filepath.Join(folder, skill.ID, "SKILL.md"))
			text := strings.ReplaceAll(string(data), "\r\n", "\n")
			if _, body, found := strings.Cut(text, "\n---\n"); found && strings.HasPrefix(text, "---\n") {
				text = body
			}
			return strings.TrimSpace(text), err
		}
		return "", fmt.Errorf("there is no skill named %q", args["name"])
	}
	return server.NewBasicTool("load_skill", "Read the instructions of an available skill.", textArguments("name"), load)
}
