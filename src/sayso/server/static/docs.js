import { byId, element, styled, table } from "./elements.js";

function typeOf(schema) {
  if (schema.$ref) {
    const name = schema.$ref.split("/").pop();
    return element("a", { href: `#${name}` }, name);
  }
  if (schema.anyOf) return schema.anyOf.map((part, index) => [index && " or ", typeOf(part)]);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(", ");
  const limit = schema.maxLength ?? schema.maxItems;
  const most = limit && !schema.prefixItems ? ` (up to ${limit.toLocaleString("en")})` : "";
  if (schema.items) return [`list${most} of `, typeOf(schema.items)];
  if (schema.additionalProperties) return ["map of ", typeOf(schema.additionalProperties)];
  return `${schema.format ?? schema.type ?? "any"}${most}`;
}

const bodyOf = ({ content }) => typeOf(Object.values(content)[0].schema);

function route(path, method, { description, requestBody, responses, security }) {
  const outcomes = Object.entries(responses).map(([status, response]) => [
    status, response.description, bodyOf(response),
  ]);
  return styled(
    "section", "card",
    element("h2", {}, styled("span", "badge", method.toUpperCase()), element("code", {}, path)),
    element("p", {}, description, security && " Needs the token."),
    requestBody && element("p", {}, "Body: ", bodyOf(requestBody)),
    table(["Status", "Meaning", "Body"], outcomes),
  );
}

function definition(name, { description, properties, required }) {
  const fields = Object.entries(properties).map(([field, schema]) => [
    element("code", {}, field, !required.includes(field) && "?"), typeOf(schema), schema.description,
  ]);
  return element(
    "section", { className: "card", id: name },
    element("h2", {}, name),
    description && element("p", {}, description),
    table(["Field", "Type", "Notes"], fields),
  );
}

const { paths, components } = await (await fetch("openapi.json")).json();
for (const [path, methods] of Object.entries(paths)) {
  byId("routes").append(...Object.entries(methods).map((entry) => route(path, ...entry)));
}
byId("schemas").append(...Object.entries(components.schemas).map((entry) => definition(...entry)));
