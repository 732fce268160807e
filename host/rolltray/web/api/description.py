"""The API's OpenAPI description, made from its operations and their models."""

import inspect
from functools import cache

import msgspec

from rolltray.web.api.models import Error
from rolltray.web.api.operations import OPERATIONS, Operation
from rolltray.web.guard import API
from rolltray_core.types import Json


@cache
def openapi() -> Json:
    kinds = [Error, *(kind for each in OPERATIONS for kind in (each.reply, each.body) if kind)]
    found, schemas = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    content = {
        kind: {"content": {"application/json": {"schema": schema}}}
        for kind, schema in zip(kinds, found, strict=True)
    }
    paths: Json = {}
    for each in OPERATIONS:
        paths.setdefault(API + each.path, {})[each.method.lower()] = _operation(each, content)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Rolltray", "version": "1"},
        "paths": paths,
        "security": [{"token": []}],
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(operation: Operation, content: dict[type, Json]) -> Json:
    summary, _, description = (inspect.getdoc(operation.run) or "").partition("\n\n")
    query = msgspec.json.schema(operation.query)["$defs"][operation.query.__name__]
    described = {
        "operationId": operation.run.__name__,
        "summary": summary,
        "description": description,
        "parameters": [
            {
                "name": name,
                "in": "path" if f"{{{name}}}" in operation.path else "query",
                "required": name in query["required"],
                "schema": schema,
            }
            for name, schema in query["properties"].items()
        ],
        "responses": {
            "200": {"description": "It worked."} | content[operation.reply],
            "default": {"description": "It was refused."} | content[Error],
        },
    }
    body = {"requestBody": {"required": True} | content[operation.body]} if operation.body else {}
    return described | body
