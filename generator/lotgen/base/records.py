"""Declares each part of a JSON file once, for writing it, checking it and giving its schema.

A frozen dataclass whose fields have these types is plain data in memory, and is checked only when
a Record that holds it is read from a file.
"""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

__all__ = ["Field", "ValidationError", "create_model"]

T = TypeVar("T")

# JavaScript holds no larger integer exactly.
Whole = Annotated[int, Field(ge=0, lt=2**53)]
Positive = Annotated[int, Field(ge=1, lt=2**53)]
# None is left out of the file, instead of being written as null.
Omissible = Annotated[T | None, Field(exclude_if=lambda value: value is None)]


class Record(BaseModel):
    # Unknown fields are ignored, so that a later release may add some.
    model_config = ConfigDict(frozen=True, strict=True, defer_build=True)

    def written(self) -> dict[str, Any]:
        """Return the record as plain JSON values. A default that was never given is left out."""
        return self.model_dump(mode="json", exclude_unset=True)


def fields_of(part: Any) -> dict[str, Any]:
    """Return a named tuple as a file holds it, without the optional fields that are None."""
    fields, optional = part._asdict().items(), part._field_defaults
    return {key: value for key, value in fields if value is not None or key not in optional}


def as_object(kind: Any, about: str | None, **fields: Any) -> GetPydanticSchema:
    """Mark a named tuple to be written as an object with these fields, and not as a list."""
    model = create_model(kind.__name__, __base__=Record, __doc__=about, **fields)
    return GetPydanticSchema(
        lambda _, handler: core_schema.json_or_python_schema(
            json_schema=core_schema.no_info_after_validator_function(
                lambda read: kind(**vars(read)), handler.generate_schema(model)
            ),
            python_schema=core_schema.is_instance_schema(kind),
            serialization=core_schema.plain_serializer_function_ser_schema(fields_of),
        )
    )


class _PublishedNames(GenerateJsonSchema):
    """Publishes `StoredGrade` as `Grade` and `RulesKeys` as `Rules`: the affixes are internal."""

    def normalize_name(self, name: str) -> str:
        return super().normalize_name(name).removeprefix("Stored").removesuffix("Keys")

    def model_schema(self, schema: core_schema.ModelSchema) -> dict[str, Any]:
        published = super().model_schema(schema)
        return published | {"title": self.normalize_name(published["title"])}


def json_schema(model: type[BaseModel]) -> dict[str, Any]:
    return model.model_json_schema(schema_generator=_PublishedNames)
